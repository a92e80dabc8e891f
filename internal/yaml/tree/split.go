package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Chunk is the UTF-8 text between two document separators.
type Chunk struct {
	Text   []byte
	Line   int    // of its first line in the input, from 1
	Offset int    // of its first byte in the input as UTF-8, after any byte-order mark
	Err    *Error // set when the chunk cannot be parsed whatever it holds
}

// LineText returns one line of the input, if it lies in the chunk, without its ending.
func (c Chunk) LineText(line int) []byte {
	text := c.Text
	if line < c.Line {
		return nil
	}
	for range line - c.Line {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	text, _, _ = bytes.Cut(text, []byte("\n"))
	return bytes.TrimSuffix(text, []byte("\r"))
}

// Splitter cuts a stream at its --- lines, as kubectl does before it parses.
// It holds one chunk at a time, and the chunks can be parsed in parallel.
// It takes UTF-8, and UTF-16 that starts with a byte-order mark.
type Splitter struct {
	reader       io.Reader // nil once exhausted
	buf          []byte
	scanned      int // bytes of buf known to hold no separator
	line, offset int
	started      bool
	pending      *Error
}

const readSize = 256 << 10

// Split returns a Splitter that reads r as it goes.
func Split(r io.Reader) *Splitter { return &Splitter{reader: r, line: 1} }

// Decode gives a text as UTF-8 without a byte-order mark. It takes UTF-8, and UTF-16 that starts with the mark.
// Invalid UTF-8 stays as it is, so that the parser can say where it lies.
func Decode(data []byte) []byte {
	if !bytes.HasPrefix(data, []byte{0xFF, 0xFE}) && !bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return bytes.TrimPrefix(data, []byte("\uFEFF"))
	}
	text, _ := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder().Bytes(data) // The mark is there.
	return text
}

// Chunks yields the chunks of data, which share its memory.
func Chunks(data []byte) iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) {
		s := Splitter{buf: data, line: 1}
		for {
			chunk, err := s.Next() // Nothing is read but memory, so the only error is its end.
			if err != nil || !yield(chunk) {
				return
			}
		}
	}
}

// Reset starts on another stream. Many small files then share one buffer.
func (s *Splitter) Reset(r io.Reader) { *s = Splitter{reader: r, buf: s.buf[len(s.buf):], line: 1} }

// Next returns the next chunk, or io.EOF after the last.
func (s *Splitter) Next() (Chunk, error) {
	if !s.started {
		if err := s.start(); err != nil {
			return Chunk{}, err
		}
	}
	for {
		start, end, found := s.separator()
		switch {
		case found && start <= MaxDocumentBytes:
			return s.cut(start, end), nil
		case found || len(s.buf) > MaxDocumentBytes:
			s.reader, s.buf, s.scanned = nil, nil, 0
			cause := fmt.Sprintf("the document is larger than the limit of %d MiB; it and the rest of the file were not read", MaxDocumentBytes>>20)
			return Chunk{
				Line: s.line, Offset: s.offset, Err: &Error{Line: s.line, Column: 1, Limit: true, Cause: cause},
			}, nil
		case s.reader != nil:
			if err := s.fill(); err != nil {
				return Chunk{}, err
			}
		case len(s.buf) == 0 && s.pending == nil:
			return Chunk{}, io.EOF
		default:
			return s.cut(len(s.buf), len(s.buf)), nil
		}
	}
}

// start reads past a byte-order mark, and decodes from there on if it says UTF-16.
func (s *Splitter) start() error {
	s.started = true
	for len(s.buf) < 3 && s.reader != nil {
		if err := s.fill(); err != nil {
			return err
		}
	}
	if bytes.HasPrefix(s.buf, []byte{0xFF, 0xFE}) || bytes.HasPrefix(s.buf, []byte{0xFE, 0xFF}) {
		var rest io.Reader = bytes.NewReader(s.buf)
		if s.reader != nil {
			rest = io.MultiReader(rest, s.reader)
		}
		decoder := unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder()
		s.reader, s.buf = transform.NewReader(rest, decoder), nil
	}
	s.buf = bytes.TrimPrefix(s.buf, []byte("\uFEFF"))
	return nil
}

// fill only ever appends, so chunks already handed out stay intact.
func (s *Splitter) fill() error {
	if cap(s.buf)-len(s.buf) < readSize/16 {
		// Unlike slices.Grow this does not touch the new room, so what is never filled takes no memory.
		s.buf = append(make([]byte, 0, len(s.buf)+max(readSize, 3*len(s.buf))), s.buf...)
	}
	n, err := s.reader.Read(s.buf[len(s.buf):cap(s.buf)])
	s.buf = s.buf[:len(s.buf)+n]
	if errors.Is(err, io.EOF) {
		s.reader = nil
		return nil
	}
	return err
}

// separator finds the first whole line in the buffer that starts with three dashes.
func (s *Splitter) separator() (start, end int, found bool) {
	if !bytes.HasPrefix(s.buf, []byte("---")) {
		i := bytes.Index(s.buf[s.scanned:], []byte("\n---"))
		if i < 0 {
			s.scanned = max(0, len(s.buf)-3)
			return 0, 0, false
		}
		s.scanned += i
		start = s.scanned + 1
	}
	if i := bytes.IndexByte(s.buf[start:], '\n'); i >= 0 {
		return start, start + i + 1, true
	}
	return start, len(s.buf), s.reader == nil
}

func (s *Splitter) cut(start, end int) Chunk {
	chunk := Chunk{Text: s.buf[:start:start], Line: s.line, Offset: s.offset, Err: s.pending}
	s.pending = nil
	s.line += bytes.Count(chunk.Text, []byte("\n"))
	if end > start {
		if rest := bytes.TrimSpace(s.buf[start+3 : end]); len(rest) > 0 && !isComment(rest) {
			s.pending = &Error{
				Line: s.line, Column: 4, Cause: "kubectl allows only a comment after --- on the same line",
			}
		}
		s.line++
	}
	s.buf, s.offset, s.scanned = s.buf[end:], s.offset+end, 0
	return chunk
}

// isComment is false where YAML would end the comment before the line ends, and read on.
func isComment(rest []byte) bool { return rest[0] == '#' && !bytes.ContainsFunc(rest, isBreak) }
