package operators

import (
	"math/big"
	"slices"
	"strings"
)

// Labels is the set of all the releases of any series, given oldest first.
// It combines only with the sets that are made from it.
func Labels(known []string) Versions {
	return Versions{known: known}.where(func(int) bool { return true })
}

func (v Versions) where(keep func(i int) bool) Versions {
	bits := new(big.Int)
	for i := range v.known {
		if keep(i) {
			bits.SetBit(bits, i, 1)
		}
	}
	return Versions{v.known, bits}
}

// Only is those of the set that are in a list.
func (v Versions) Only(versions ...string) Versions {
	return v.where(func(i int) bool { return v.has(i) && slices.Contains(versions, v.known[i]) })
}

// Before is those of the set that are older than a release of its series.
func (v Versions) Before(version string) Versions {
	at := slices.Index(v.known, version)
	return v.where(func(i int) bool { return v.has(i) && i < at })
}

// After is those of the set that are newer than a release of its series.
func (v Versions) After(version string) Versions {
	at := slices.Index(v.known, version)
	return v.where(func(i int) bool { return v.has(i) && i > at })
}

// Spelt is those of the set that a text names, which [Versions.String] made.
func (v Versions) Spelt(text string) Versions {
	var named Versions
	for span := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(span, "..")
		if !isRange {
			to = from
		}
		named = named.Or(v.Without(v.Before(from)).Without(v.After(to)))
	}
	return named
}

// Within is the same releases as a set of another series, which may know more of them.
func (v Versions) Within(all Versions) Versions {
	if slices.Equal(v.known, all.known) {
		return v.And(all)
	}
	return all.Only(v.List()...)
}

// Following is the releases of the series that come directly after one of the set.
func (v Versions) Following() Versions { return v.where(func(i int) bool { return v.has(i - 1) }) }

// Between is those of the set from one release of its series to another, both included.
func (v Versions) Between(first, last string) Versions {
	from, to := slices.Index(v.known, first), slices.Index(v.known, last)
	return v.where(func(i int) bool { return v.has(i) && from <= i && i <= to })
}

// Minor cuts a version like 2.14.1 to 2.14.
func Minor(version string) string {
	parts := strings.SplitN(version, ".", 3)
	return strings.Join(parts[:min(len(parts), 2)], ".")
}
