package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// HasText reports whether the stream is to be opened.
func (s *Stream) HasText() bool {
	return s.Skip == "" && (s.Rendered == nil || s.Rendered.Err == nil && s.Rendered.Finding == nil)
}

// Keep reads standard input into memory, so that its stream can be opened again.
func Keep(streams []Stream) error {
	for i := range streams {
		s := &streams[i]
		if s.Origin != Stdin || !s.HasText() {
			continue
		}
		reader, err := s.Open()
		if err != nil {
			return err
		}
		data, err := io.ReadAll(reader)
		if err := errors.Join(err, reader.Close()); err != nil {
			return err
		}
		s.Open = Bytes(s.Name, data).Open
	}
	return nil
}

// mostReplayed is how much of a pipe is kept, so that memory stays flat however much comes through.
const mostReplayed = 16 << 20

// Replayable lets a pipe be opened again once it has been read to its end, if it was not too long.
func Replayable(open func() (io.ReadCloser, error)) func() (io.ReadCloser, error) {
	var kept *recording
	return func() (io.ReadCloser, error) {
		if kept == nil {
			reader, err := open()
			kept = &recording{ReadCloser: reader}
			return kept, err
		}
		if kept.size > mostReplayed {
			return nil, fmt.Errorf("a pipe of over %d MiB cannot be read twice", mostReplayed>>20)
		}
		parts := make([]io.Reader, len(kept.parts))
		for i, part := range kept.parts {
			parts[i] = bytes.NewReader(part)
		}
		return io.NopCloser(io.MultiReader(parts...)), nil
	}
}

type recording struct {
	io.ReadCloser
	parts [][]byte
	size  int
}

func (r *recording) Read(into []byte) (int, error) {
	n, err := r.ReadCloser.Read(into)
	r.size += n
	if r.size > mostReplayed {
		r.parts = nil
	} else {
		r.parts = append(r.parts, bytes.Clone(into[:n]))
	}
	return n, err
}
