package check

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Input is one stream of YAML or JSON documents. Neighbours of one name are parts of one file.
type Input struct {
	Name string

	// Open is nil for the file at Name. It is called again where a finding depends on other objects.
	// If the text is then no longer there, a note counts the objects concerned.
	Open func() (io.ReadCloser, error)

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

	// Incomplete says that a part of what the object is made from is not known, so that it may lack fields.
	Incomplete bool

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

// isWhole reports whether the objects have all that they will be deployed with, apart from the values of variables.
func (in *Input) isWhole() bool {
	return !in.Patch && !in.Unfinished && (in.Rendered == nil || !in.Rendered.Incomplete)
}

func (in *Input) hasSites() bool { return in.Delivery != nil && len(in.Delivery.Sites) > 0 }

// sites makes a file that nothing renders a rendering of its own.
func (in *Input) sites() []Site {
	if in.hasSites() {
		return in.Delivery.Sites
	}
	return []Site{{Rendering: filepath.Clean(in.Name)}}
}

// again is the input for a second reading. It is empty where that fails, or would wait on a pipe.
func (in *Input) again() Input {
	return Input{Name: in.Name, Open: func() (io.ReadCloser, error) {
		if info, err := os.Stat(in.Name); in.Open != nil || err == nil && info.Mode().IsRegular() {
			if reader, err := in.Reader(); err == nil {
				return reader, nil
			}
		}
		return io.NopCloser(bytes.NewReader(nil)), nil
	}}
}

// mayBeAnything reports whether nothing says that the input is meant for a cluster.
func (in *Input) mayBeAnything() bool { return in.Walked && !in.Patch && in.Rendered == nil }

// isForeign says whether what does not parse in the input is no manifest.
func (in *Input) isForeign() bool { return in.mayBeAnything() && in.ask(manifest.IsForeign) }

// holdsObject says whether any document of the input is an object.
func (in *Input) holdsObject() bool { return in.ask(manifest.HoldsObject) }

// ask reads the input again, to answer a question about all of it.
func (in *Input) ask(question func(path string, file io.Reader) bool) bool {
	reader, err := in.Reader()
	if err != nil {
		return false
	}
	answer := question(in.Name, reader)
	return reader.Close() == nil && answer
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
