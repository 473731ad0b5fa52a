package charts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// maxNodes is the most nodes that a tree holds.
const maxNodes = 2000

// maxTreeText stops a tree whose values grow, such as s+s, before they fill the memory.
const maxTreeText = 48 << 20

// A TreeFigure is a tree of values of type N, drawn from its root down. [Tree] makes one.
type TreeFigure[N any] struct {
	title, caption string
	values         []N
	nodes          []node // a parent comes before its children
	leaves         int
	text           int              // bytes, in all that the nodes print as
	colors         map[string]Color // of groups
	err            error
}

type node struct {
	parent, depth      int
	x                  float64 // counted in leaves from the left
	label, group, edge string
}

// Tree draws root and its descendants down to the given depth; at depth 0 it is the root alone. A node
// reads as fmt.Sprint prints it. A tree holds up to 2,000 nodes, and scrolls sideways if it is too wide.
func Tree[N any](title string, root N, depth int, children func(N) []N) TreeFigure[N] {
	t := TreeFigure[N]{title: title}
	if depth < 0 {
		t.err = fmt.Errorf("a tree cannot have depth %d", depth)
		return t
	}
	if children == nil && depth > 0 {
		t.err = nilFunction("children")
		return t
	}
	t.grow(root, node{parent: -1}, depth, children)
	return t
}

// grow adds the subtree of value and returns the x of its root, which is midway between its outer children.
func (t *TreeFigure[N]) grow(value N, n node, depth int, children func(N) []N) float64 {
	if len(t.nodes) == maxNodes {
		t.err = fmt.Errorf("the tree has more than the limit of %d nodes: draw it to a depth below %d", maxNodes, depth)
		return 0
	}
	index := len(t.nodes)
	n.label = fmt.Sprint(value)
	if t.text += len(n.label); t.text > maxTreeText {
		t.err = fmt.Errorf("the nodes print as more than the limit of %d MB: draw the tree to a depth below %d", maxTreeText>>20, n.depth)
		return 0
	}
	t.values, t.nodes = append(t.values, value), append(t.nodes, n)
	var xs []float64
	if n.depth < depth {
		for _, child := range children(value) {
			if xs = append(xs, t.grow(child, node{parent: index, depth: n.depth + 1}, depth, children)); t.err != nil {
				return 0
			}
		}
	}
	if len(xs) == 0 {
		xs = append(xs, float64(t.leaves)+0.5)
		t.leaves++
	}
	t.nodes[index].x = (xs[0] + xs[len(xs)-1]) / 2
	return t.nodes[index].x
}

// edit returns a copy of the tree with each node changed, or with an error if the method's function is missing.
func (t TreeFigure[N]) edit(method string, missing bool, change func(n *node, value N)) TreeFigure[N] {
	if missing {
		t.err = cmp.Or(t.err, nilFunction(method))
		return t
	}
	t.nodes = slices.Clone(t.nodes)
	for i, value := range t.values {
		change(&t.nodes[i], value)
	}
	return t
}

// Label sets the text of each node.
func (t TreeFigure[N]) Label(label func(N) string) TreeFigure[N] {
	return t.edit("Label", label == nil, func(n *node, value N) { n.label = label(value) })
}

// Group colours the nodes by the name that group gives each, such as "lost", and lists the names in the
// legend. Nodes with an empty name stay plain.
func (t TreeFigure[N]) Group(group func(N) string) TreeFigure[N] {
	return t.edit("Group", group == nil, func(n *node, value N) { n.group = group(value) })
}

// Color gives one group a colour of the palette. The others take theirs in the order of their names.
func (t TreeFigure[N]) Color(group string, c Color) TreeFigure[N] {
	colors := map[string]Color{}
	maps.Copy(colors, t.colors)
	colors[group], t.colors = c, colors
	if t.err == nil {
		t.err = c.check()
	}
	return t
}

// Edge writes a short text on each edge.
func (t TreeFigure[N]) Edge(label func(parent, child N) string) TreeFigure[N] {
	return t.edit("Edge", label == nil, func(n *node, value N) {
		if n.parent >= 0 {
			n.edge = label(t.values[n.parent], value)
		}
	})
}

// Caption sets a line of text under the tree.
func (t TreeFigure[N]) Caption(text string) TreeFigure[N] {
	t.caption = text
	return t
}

// HTML returns the tree as a self-contained piece of HTML, or says why it cannot be drawn.
func (t TreeFigure[N]) HTML() (string, error) { return drawingHTML(t, t.title) }

// String says what the tree shows.
func (t TreeFigure[N]) String() string {
	what := "a tree"
	if t.err == nil && len(t.nodes) > 0 {
		what = fmt.Sprintf("a tree of %s from %s", plural(len(t.nodes), "node"), t.nodes[0].label)
	}
	return describe(t.title, what, t.caption)
}

func (t TreeFigure[N]) scene() (scene, error) {
	s := scene{kind: "tree", title: t.title, caption: t.caption, x: axis{}.within(0, 1), y: axis{tight: true}, empty: len(t.nodes) == 0}
	if t.err != nil {
		return s, t.err
	}
	var edges, words [][]any
	var names []string
	groups := map[string][][]any{}
	for _, n := range t.nodes {
		x := n.x / float64(t.leaves)
		s.y.cover(float64(n.depth))
		if n.parent >= 0 {
			above := t.nodes[n.parent].x / float64(t.leaves)
			edges = append(edges, []any{above, n.depth - 1}, []any{x, n.depth}, []any{nil, nil})
			if n.edge != "" {
				const share = 0.62 // of the way down
				words = append(words, []any{above + (x-above)*share, float64(n.depth-1) + share, n.edge})
			}
		}
		if groups[n.group] == nil {
			names = append(names, n.group)
		}
		groups[n.group] = append(groups[n.group], []any{x, n.depth, n.label})
	}
	// In name order, so that a group has the same colour in every tree, whichever holds the root.
	slices.Sort(names)
	s.series = []series{{Role: roleEdges, data: edges}, {Role: roleWords, data: words}}
	for _, name := range names {
		s.series = append(s.series, series{Role: roleNodes, Name: name, style: style{Color: t.colors[name]}, data: groups[name]})
	}
	return s, nil
}
