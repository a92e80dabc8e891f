package operators

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// versionParts reads 2, 2.14 or 2.14.1. It returns nil for anything else.
func versionParts(version string) []int {
	var parts []int
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.ParseUint(part, 10, 31)
		if err != nil || len(parts) == 3 {
			return nil
		}
		parts = append(parts, int(n))
	}
	return parts
}

// CompareVersions orders versions like 2.14.1.
func CompareVersions(a, b string) int { return slices.Compare(versionParts(a), versionParts(b)) }

// Versions is a set of one operator's releases. The zero value is empty, and combines with any other.
type Versions struct {
	known []string // all of the operator's, oldest first
	bits  *big.Int
}

// Versions is all of the operator's releases. They are spelt in three parts, without a v.
func (o *Operator) Versions() Versions { return o.Select(o.head().Releases...) }

// Select makes a set of those of the versions that the catalog has.
func (o *Operator) Select(versions ...string) Versions {
	v := Versions{o.head().Releases, new(big.Int)}
	for _, version := range versions {
		if i, ok := o.head().position[version]; ok {
			v.bits.SetBit(v.bits, i, 1)
		}
	}
	return v
}

func (v Versions) has(i int) bool { return v.bits != nil && i >= 0 && v.bits.Bit(i) == 1 }

// Has reports whether a version is in the set.
func (v Versions) Has(version string) bool { return v.has(slices.Index(v.known, version)) }

// Empty reports whether the set has no version.
func (v Versions) Empty() bool { return v.bits == nil || v.bits.Sign() == 0 }

// List returns the versions, oldest first.
func (v Versions) List() []string {
	var list []string
	for i, version := range v.known {
		if v.has(i) {
			list = append(list, version)
		}
	}
	return list
}

// Oldest is the first version, or "".
func (v Versions) Oldest() string {
	if v.Empty() {
		return ""
	}
	return v.known[v.bits.TrailingZeroBits()]
}

// Newest is the last version, or "".
func (v Versions) Newest() string {
	if v.Empty() {
		return ""
	}
	return v.known[v.bits.BitLen()-1]
}

// And is the versions that both sets have.
func (v Versions) And(w Versions) Versions {
	if v.Empty() || w.Empty() {
		return Versions{}
	}
	return Versions{v.known, new(big.Int).And(v.bits, w.bits)}
}

// Or is the versions that either set has.
func (v Versions) Or(w Versions) Versions {
	switch {
	case v.Empty():
		return w
	case w.Empty():
		return v
	}
	return Versions{v.known, new(big.Int).Or(v.bits, w.bits)}
}

// Without is the versions that w lacks.
func (v Versions) Without(w Versions) Versions {
	if v.Empty() || w.Empty() {
		return v
	}
	return Versions{v.known, new(big.Int).AndNot(v.bits, w.bits)}
}

// Span is a run of neighbouring releases. It includes both ends.
type Span struct{ From, To string }

// Spans returns the runs of the set, oldest first.
func (v Versions) Spans() []Span {
	var spans []Span
	for i, version := range v.known {
		switch {
		case !v.has(i):
		case v.has(i - 1):
			spans[len(spans)-1].To = version
		default:
			spans = append(spans, Span{version, version})
		}
	}
	return spans
}

// String spells the set like 2.10.1,2.14.0..2.20.2.
func (v Versions) String() string {
	var spelt []string
	for _, s := range v.Spans() {
		if s.From == s.To {
			spelt = append(spelt, s.From)
		} else {
			spelt = append(spelt, s.From+".."+s.To)
		}
	}
	return strings.Join(spelt, ",")
}
