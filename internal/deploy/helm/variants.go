package helm

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// slot is a place in a chart's output: a template, and the how-manyth document of it.
type slot struct {
	source string
	index  int
}

type document struct {
	slot
	text []byte
}

// variant is a document with the releases for which it came out so.
type variant struct {
	document
	releases finding.Releases
}

func documents(output []byte) []document {
	var all []document
	counts, source := map[string]int{}, ""
	for chunk := range tree.Chunks(output) {
		// Helm names a file of CRDs only above its first document.
		source = cmp.Or(manifest.CommentsOf(chunk).Source(), source)
		if len(bytes.TrimSpace(chunk.Text)) > 0 {
			all = append(all, document{slot{source, counts[source]}, append(bytes.Clone(bytes.TrimRight(chunk.Text, "\n")), '\n')})
			counts[source]++
		}
	}
	return all
}

// randomLines finds the lines that differ between two runs with the same settings.
func randomLines(first, second []document) map[slot][]int {
	random := map[slot][]int{}
	for i := range min(len(first), len(second)) {
		a, b := slices.Collect(bytes.Lines(first[i].text)), slices.Collect(bytes.Lines(second[i].text))
		for line := 0; first[i].slot == second[i].slot && len(a) == len(b) && line < len(a); line++ {
			if !bytes.Equal(a[line], b[line]) {
				random[first[i].slot] = append(random[first[i].slot], line)
			}
		}
	}
	return random
}

// distinct joins the documents that differ only in their random lines, and sorts them by template.
func distinct(renderings []rendering, random map[slot][]int) []variant {
	type identity struct {
		slot
		text string
	}
	var variants []variant
	places := map[identity]int{}
	for _, r := range renderings {
		for _, doc := range r.documents {
			lines := slices.Collect(bytes.Lines(doc.text))
			for _, line := range random[doc.slot] {
				if line < len(lines) { // Its key still counts.
					lines[line] = lines[line][:bytes.IndexByte(lines[line], ':')+1]
				}
			}
			id := identity{doc.slot, string(bytes.Join(lines, nil))}
			if _, known := places[id]; !known {
				places[id] = len(variants)
				variants = append(variants, variant{document: doc})
			}
			variants[places[id]].releases |= r.releases
		}
	}
	slices.SortStableFunc(variants, func(a, b variant) int { return cmp.Or(cmp.Compare(a.source, b.source), a.index-b.index) })
	return variants
}
