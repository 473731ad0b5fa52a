package carry

import (
	"slices"
	"unsafe"
)

type regionKind uint8

const (
	block   regionKind = iota // values that pointers and slices may point into
	box                       // what an interface holds; it never changes, and nothing points into it
	hashMap                   // this and those below are objects of the runtime's, known by their address alone
	channel
	openFile
)

// A region is what one reference reaches: count values from start on.
type region struct {
	start  unsafe.Pointer
	layout *layout
	count  int
	fresh  int // how many of the first values no earlier region covers
	kind   regionKind
	owner  int32 // the first root to reach it
	next   int32 // in its chain of the regionTable
	node   int32
}

// Slices of one array usually end at one address, so a region is known by its end. That way the
// n suffixes of an array are scanned in time n, not n².
type regionKey struct {
	end    uintptr
	layout *layout // nil for a map or a channel, which may be reached under several types
	kind   regionKind
}

func keyOf(kind regionKind, start unsafe.Pointer, l *layout, count int) regionKey {
	if kind >= hashMap {
		return regionKey{uintptr(start), nil, kind}
	}
	return regionKey{uintptr(start) + uintptr(count*l.size), l, kind}
}

func (r *region) key() regionKey { return keyOf(r.kind, r.start, r.layout, r.count) }

// A regionTable holds regions in the order found, and finds the newest, and so the longest, with
// a key. It is a hash table of its own because a map scatters neighbouring addresses, and then
// nearly every one of millions of look-ups misses the processor's cache.
type regionTable struct {
	regions []region
	chains  []int32 // here and in region.next, one more than an index in regions, or 0
}

// chain returns the head of a key's chain. The number of chains is odd, so objects of any one
// size spread over all of them.
func (t *regionTable) chain(key regionKey) *int32 {
	return &t.chains[key.end/wordSize%uintptr(len(t.chains))]
}

func (t *regionTable) find(key regionKey) *region {
	if len(t.regions) == 0 {
		return nil
	}
	for i := *t.chain(key); i != 0; i = t.regions[i-1].next {
		if r := &t.regions[i-1]; r.key() == key {
			return r
		}
	}
	return nil
}

func (t *regionTable) push(r region) {
	if len(t.regions) == cap(t.regions) {
		t.regions = slices.Grow(t.regions, len(t.regions)+1)
		t.chains = make([]int32, 2*cap(t.regions)+1)
		for i := range t.regions {
			t.link(i)
		}
	}
	t.regions = append(t.regions, r)
	t.link(len(t.regions) - 1)
}

func (t *regionTable) link(i int) {
	head := t.chain(t.regions[i].key())
	t.regions[i].next, *head = *head, int32(i+1)
}

// truncate keeps the first n regions.
func (t *regionTable) truncate(n int) {
	for _, r := range slices.Backward(t.regions[n:]) {
		*t.chain(r.key()) = r.next
	}
	t.regions = t.regions[:n]
}
