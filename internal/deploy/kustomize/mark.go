package kustomize

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Each resource goes into a build with one more field, which says what document it is and is taken off at the end.
// Kustomize's own origin annotations name only the file, and more than double the time of a build.
const markKey = "kubelore-document"

// marked is the text of a file with the field put before the first key of each object. Nothing else in it changes.
func (b *build) marked(data []byte, documents []*object.Object) []byte {
	if !utf8.Valid(data) {
		return data
	}
	var out bytes.Buffer
	rest, line, column := bytes.TrimPrefix(data, []byte("\uFEFF")), int32(1), int32(1)
	for _, doc := range documents {
		entries := doc.Root().Entries()
		if doc.Kind == "" || doc.APIVersion == "builtin" || len(entries) == 0 || (doc.Root().Style|entries[0].Style)&(tree.Aliased|tree.Anchored) != 0 {
			continue
		}
		for first := &entries[0]; len(rest) > 0 && (line < first.KeyLine || line == first.KeyLine && column < first.KeyColumn); {
			_, size := utf8.DecodeRune(rest)
			if line < first.KeyLine {
				size = bytes.IndexByte(rest, '\n') + 1
				line, column = line+1, 0
			}
			out.Write(rest[:size])
			rest, column = rest[size:], column+1
		}
		if !bytes.HasPrefix(bytes.TrimLeft(rest, `"'`), []byte(entries[0].Key)) {
			continue
		}
		if doc.Root().Style&tree.Flow != 0 {
			fmt.Fprintf(&out, "%q: %d, ", markKey, len(b.marks))
		} else {
			fmt.Fprintf(&out, "%s: %d\n%s", markKey, len(b.marks), strings.Repeat(" ", int(column)-1))
		}
		b.marks = append(b.marks, doc)
	}
	return append(out.Bytes(), rest...)
}

// unmark takes the field off, and gives the document that it stands for, or nil.
func (b *build) unmark(r *resource.Resource) *object.Object {
	value, _ := r.Pipe(yaml.Clear(markKey)) // A resource is a map.
	if at, err := strconv.Atoi(yaml.GetValue(value)); err == nil && at >= 0 && at < len(b.marks) {
		return b.marks[at]
	}
	return nil
}
