package site

import (
	"html/template"
	"strconv"
	"strings"
)

// maxRows is the size beyond which a page has each object's fields once, and links to them from where it comes again.
const maxRows = 3000

// treeWriter lays out one release of a kind's fields. tree.js lays out the others in the same way.
type treeWriter struct {
	fieldTable
	release int
	folds   bool
	out     strings.Builder
	first   map[int]string // the anchors of the objects that are not to be written again
	anchors map[string]bool
}

// tree returns the markup, and the anchors in it.
func (t fieldTable) tree(release int) (template.HTML, map[string]bool) {
	w := &treeWriter{fieldTable: t, release: release, first: map[int]string{}, anchors: map[string]bool{}}
	if !w.object(t.Root, "") {
		w = &treeWriter{fieldTable: t, release: release, first: map[int]string{}, anchors: map[string]bool{}, folds: true}
		w.object(t.Root, "")
	}
	return template.HTML(w.out.String()), w.anchors //nolint:gosec // It is rendered markup, and anchors that need no escapes.
}

// object gives up, and returns false, where the tree is too large to go without folding.
func (w *treeWriter) object(object int, prefix string) bool {
	for _, row := range w.Objects[object] {
		look, ok := row.in(w.release)
		if !ok {
			continue
		}
		anchor := prefix + segment(row.Name)
		w.anchors[anchor] = true
		if !w.folds && len(w.anchors) > maxRows {
			return false
		}
		same, again := w.first[row.Object]
		w.write(`<details id="`, anchor, `"`)
		if again {
			w.write(` data-object="`, strconv.Itoa(row.Object), `"`)
		} else if anchor == "spec" {
			w.write(" open")
		}
		w.write("><summary>", string(w.Markup[look[2]]), `<a class="permalink" href="#`, anchor, `" aria-label="Link">#</a></summary>`,
			`<div class="inside">`, string(w.Markup[look[3]]), string(w.Markup[look[4]]))
		if again {
			w.write(`<p class="quiet same">Its fields are those of <a href="#`, same, `">`, same, "</a>.</p>")
		} else if row.Object != 0 {
			w.first[row.Object] = anchor
			if !w.object(row.Object, anchor+".") {
				return false
			}
			if !w.folds {
				delete(w.first, row.Object)
			}
		}
		w.write("</div></details>\n")
	}
	return true
}

func (w *treeWriter) write(texts ...string) {
	for _, text := range texts {
		w.out.WriteString(text)
	}
}
