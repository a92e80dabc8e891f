// Package conformance compares check's verdicts with those of real API servers, recorded or running.
package conformance

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Record is one object and what servers answered.
type Record struct {
	Edit     string                     `json:"edit,omitempty"`
	Object   json.RawMessage            `json:"object,omitempty"`
	File     string                     `json:"file,omitempty"` // with Document, in place of Object
	Document int                        `json:"document,omitempty"`
	Verdicts map[finding.Release]Answer `json:"verdicts"`
}

// Answer is one server's.
type Answer struct {
	Verdict  string   `json:"verdict"` // accepted, rejected or unserved
	Message  string   `json:"message,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Dropped  []string `json:"dropped,omitempty"`

	// Of an update: the object that the server had, and the manifest as it was sent.
	Stored json.RawMessage `json:"stored,omitempty"`
	Sent   json.RawMessage `json:"sent,omitempty"`
}

// ReadRecords reads a file of one record a line, gzipped or not. Records that name a file find it under root.
func ReadRecords(path, root string) ([]Record, error) {
	records, err := ReadLines[Record](path)
	if err != nil {
		return nil, err
	}
	files := map[string][]json.RawMessage{}
	for i := range records {
		r := &records[i]
		if r.File != "" {
			if files[r.File] == nil {
				files[r.File], err = Objects(filepath.Join(root, r.File))
				if err != nil {
					return nil, err
				}
			}
			if r.Document >= len(files[r.File]) {
				return nil, fmt.Errorf("%s has no object %d", r.File, r.Document)
			}
			r.Object, r.Edit = files[r.File][r.Document], fmt.Sprintf("%s#%d", r.File, r.Document)
		}
	}
	return records, nil
}

// ReadLines reads a file of one value a line, gzipped or not.
func ReadLines[T Record | Update](path string) (records []T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	var reader io.Reader = bufio.NewReader(file)
	if strings.HasSuffix(path, ".gz") {
		if reader, err = gzip.NewReader(reader); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	for decoder := json.NewDecoder(reader); decoder.More(); {
		var r T
		if err := decoder.Decode(&r); err != nil {
			return nil, fmt.Errorf("%s: record %d: %w", path, len(records)+1, err)
		}
		records = append(records, r)
	}
	return records, nil
}

// Objects returns the objects of a manifest file as JSON.
func Objects(path string) ([]json.RawMessage, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var objects []json.RawMessage
	for _, e := range manifest.ReadAll(data) {
		if e.Class == manifest.Object {
			objects = append(objects, e.Root.JSON())
		}
	}
	return objects, nil
}
