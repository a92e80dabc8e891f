package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/source"
)

// readAlone is the floor of a diff: it reads the sources as diff does.
func readAlone(ctx context.Context, sources []string) error {
	var opener source.Opener
	for _, name := range sources {
		if _, err := opener.Newest(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// parseAlone is the floor of a check: it reads the files, and parses them to nodes with the library that check uses.
func parseAlone(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for decoder := yaml.NewDecoder(bytes.NewReader(data)); err == nil; {
			err = decoder.Decode(new(yaml.Node))
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return fmt.Errorf("%s: %w", path, err)
	})
}
