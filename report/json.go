package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// JSON writes a result, which must encode as an object, with "version": 1 as its first key.
func JSON[Result any](w io.Writer, result Result) error {
	var body bytes.Buffer
	if err := encodeJSON(&body, result); err != nil {
		return err
	}
	rest, ok := bytes.CutPrefix(body.Bytes(), []byte("{"))
	if !ok {
		return errors.New("a JSON report must be an object")
	}
	head := "{\n  \"version\": 1,"
	if rest[0] == '}' {
		head = "{\n  \"version\": 1\n"
	}
	if _, err := io.WriteString(w, head); err != nil {
		return err
	}
	_, err := w.Write(rest)
	return err
}

func encodeJSON[Value any](w io.Writer, value Value) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
