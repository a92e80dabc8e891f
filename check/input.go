package check

import (
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Input is one stream of YAML or JSON documents. Neighbours of one name are parts of one file.
type Input struct {
	Name string
	Open func() (io.ReadCloser, error) // nil for the file at Name

	// Walked says that nobody named this file: it was found in a directory. Its
	// documents that are not manifests are skipped rather than refused.
	Walked bool

	// Patch says that the documents are partial objects: only their API versions, field names and types are checked.
	Patch bool

	// Unfinished says that a rendering would have added to the documents, so nothing is said of what it might supply:
	// missing fields, labels and volumes, and the values of variables.
	Unfinished bool

	// Skip is a reason to count the input as skipped, without opening it.
	Skip string

	// Rendered is set where the text is not that of the file Name, but one object that was made from it.
	Rendered *Rendering

	// Delivery is set where it is known how the objects are deployed.
	Delivery *Delivery
}

// Rendering ties an object that a renderer made to the file that it came from.
type Rendering struct {
	// Err is why there is no object. It becomes a finding, and the input is not opened.
	Err error

	// Releases are the targets for which the renderer made this object; 0 means any.
	Releases finding.Releases

	// Index and Line are the object's place in the file.
	Index, Line int

	// Trace moves a finding from the rendered text to where its cause was written.
	// It returns false if a comment there ignores the finding.
	Trace func(*finding.Finding) bool

	// PassPlaceholders does for this object what the option of that name does for all.
	PassPlaceholders bool

	// Finding is a fault that the renderer itself has found. The input is then no object, and is not opened.
	// The rule gives it its severity.
	Finding *finding.Finding
}

// File is the input at a path.
func File(path string) Input { return Input{Name: path} }

// Reader opens the input.
func (in *Input) Reader() (io.ReadCloser, error) {
	if in.Open == nil {
		return os.Open(in.Name)
	}
	return in.Open()
}

// Bytes is an input that is already in memory.
func Bytes(name string, data []byte) Input {
	return Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// hasText reports whether the input is to be opened.
func (in *Input) hasText() bool {
	return in.Skip == "" && (in.Rendered == nil || in.Rendered.Err == nil && in.Rendered.Finding == nil)
}

func (in *Input) hasUnknowns() bool {
	return in.Unfinished || in.Rendered != nil && in.Rendered.PassPlaceholders
}

// mayBeAnything reports whether nothing says that the input is meant for a cluster.
func (in *Input) mayBeAnything() bool { return in.Walked && !in.Patch && in.Rendered == nil }

// isForeign reads the input again, to say whether what does not parse in it is no manifest.
func (in *Input) isForeign() bool {
	if !in.mayBeAnything() {
		return false
	}
	reader, err := in.Reader()
	if err != nil {
		return false
	}
	foreign := manifest.IsForeign(in.Name, reader)
	return reader.Close() == nil && foreign
}

// countFiles counts each name once, and leaves out what was never opened.
func countFiles(inputs []Input) int {
	names := make([]string, 0, len(inputs))
	for i := range inputs {
		if inputs[i].Skip == "" {
			names = append(names, inputs[i].Name)
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names))
}
