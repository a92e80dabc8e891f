package pairs

import (
	"cmp"
	"slices"
)

// Span is the releases from First up to, and without, End, as places in a series.
type Span struct{ First, End int }

func (s Span) within(other Span) Span { return Span{max(s.First, other.First), min(s.End, other.End)} }

func (s Span) empty() bool { return s.First >= s.End }

// Block is the comparisons of any release of one span with any release of another.
type Block struct{ From, To Span }

func single(from, to int) Block { return Block{Span{from, from + 1}, Span{to, to + 1}} }

// clipped is the parts of some blocks that compare one span with another.
func clipped(blocks []Block, from, to Span) (parts []Block) {
	for _, b := range blocks {
		if part := (Block{b.From.within(from), b.To.within(to)}); !part.From.empty() && !part.To.empty() {
			parts = append(parts, part)
		}
	}
	return parts
}

// nearest is the block's two releases that are closest to each other.
func (b Block) nearest() (from, to int) {
	from = min(max(b.To.First, b.From.First), b.From.End-1)
	return from, min(max(from, b.To.First), b.To.End-1)
}

// Joined covers the same pairs as some blocks that do not overlap, with few. It reorders them.
func Joined(blocks []Block) []Block {
	join := func(along, across func(*Block) *Span) {
		slices.SortFunc(blocks, func(a, b Block) int {
			return cmp.Or(across(&a).First-across(&b).First, across(&a).End-across(&b).End, along(&a).First-along(&b).First)
		})
		kept := blocks[:0]
		for i := range blocks {
			if last := len(kept) - 1; last >= 0 && *across(&kept[last]) == *across(&blocks[i]) && along(&kept[last]).End == along(&blocks[i]).First {
				along(&kept[last]).End = along(&blocks[i]).End
			} else {
				kept = append(kept, blocks[i])
			}
		}
		blocks = kept
	}
	if len(blocks) > 1 {
		from, to := func(b *Block) *Span { return &b.From }, func(b *Block) *Span { return &b.To }
		join(to, from)
		join(from, to)
	}
	return blocks
}

// Union covers each pair that any of the blocks does, once.
func Union(blocks []Block) (union []Block) {
	distinct, covered := map[Block]bool{}, map[[2]int]bool{}
	for _, b := range blocks {
		distinct[b] = true
	}
	for b := range distinct {
		for from := b.From.First; from < b.From.End; from++ {
			for to := b.To.First; to < b.To.End; to++ {
				covered[[2]int{from, to}] = true
			}
		}
	}
	for pair := range covered {
		union = append(union, single(pair[0], pair[1]))
	}
	return slices.Clone(Joined(union))
}

// Runs divides so many releases into spans, and starts a new one wherever a release differs from the one before.
func Runs(releases int, differs func(release int) bool) []Span {
	var runs []Span
	for i := range releases {
		if i == 0 || differs(i) {
			runs = append(runs, Span{i, i})
		}
		runs[len(runs)-1].End++
	}
	return runs
}
