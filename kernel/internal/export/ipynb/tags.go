package ipynb

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// knownTags are those that mean something to export.
var knownTags = strings.Fields(`remove-cell remove-input remove-output remove-stdout remove-stderr hide-cell hide-input hide-output
	raises-exception skip-execution setup notebook-only live with-code pause exercise hint solution heavy`)

// Tags returns the cell's tags as they were typed, each once.
func (c *Cell) Tags() []string {
	values := lookup[[]any](c.fields, "metadata", "tags")
	if lone := lookup[string](c.fields, "metadata", "tags"); lone != "" {
		values = []any{lone}
	}
	var tags []string
	seen := make(map[string]bool)
	for _, value := range values {
		if tag, ok := value.(string); ok && !seen[tag] {
			tags, seen[tag] = append(tags, tag), true
		}
	}
	return tags
}

// SetTags replaces the cell's tags.
func (c *Cell) SetTags(tags ...string) {
	list := make([]any, len(tags))
	for i, tag := range tags {
		list[i] = tag
	}
	c.Metadata()["tags"] = list
}

// AddTag gives the cell a tag, which is spelt as Labels spells it.
func (c *Cell) AddTag(tag string) {
	if !c.Tagged(tag) {
		c.SetTags(append(c.Tags(), tag)...)
	}
}

// label spells a tag in one way: "Remove_Cell " and "remove cell" are "remove-cell".
func label(tag string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(tag, "_", " "))), "-")
}

// Labels returns the cell's tags in lower case, with hyphens between their words.
func (c *Cell) Labels() []string {
	labels := c.Tags()
	for i, tag := range labels {
		labels[i] = label(tag)
	}
	return labels
}

// Tagged reports whether the cell has a tag, which is given as Labels spells it.
func (c *Cell) Tagged(tag string) bool { return slices.Contains(c.Labels(), tag) }

// A NearMiss is a tag that means nothing, and the known tag that it resembles.
type NearMiss struct{ Has, Meant string }

// NearMisses returns the cell's tags that seem to be mistyped: those a letter or two
// from a known tag, and any other that sets out to remove or hide something.
func (c *Cell) NearMisses() []NearMiss {
	var misses []NearMiss
	for _, tag := range c.Tags() {
		has := label(tag)
		distance := func(known string) int { return levenshtein.ComputeDistance(has[:min(len(has), 40)], known) }
		meant := slices.MinFunc(knownTags, func(a, b string) int { return distance(a) - distance(b) })
		slip := distance(meant) <= min(2, len(meant)/4)
		if has != meant && (slip || strings.HasPrefix(has, "remove") || strings.HasPrefix(has, "hide")) {
			misses = append(misses, NearMiss{tag, meant})
		}
	}
	return misses
}
