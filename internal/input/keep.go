package input

import (
	"errors"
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
