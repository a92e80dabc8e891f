package helm

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// maxUnpacked limits what one archive may expand to. Helm's own limit is lower.
const maxUnpacked = 256 << 20

// visitor is given each file of a chart, with its path in the chart.
type visitor func(relative string, file io.Reader) error

// eachFile visits the files of a chart's directory or archive, with packaged subcharts as if they were unpacked.
func eachFile(chart string, within fence.Fence, visit visitor) error {
	if info, err := os.Stat(chart); err == nil && !info.IsDir() {
		return open(chart, func(file io.Reader) error { return visit.archive("", file, 0) })
	}
	return visit.directory(within, chart, "", nil)
}

func open(path string, use func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// directory follows links, as Helm does. Above are the real directories on the way.
func (visit visitor) directory(within fence.Fence, dir, relative string, above []string) error {
	if dir = walk.RealPath(dir); slices.Contains(above, dir) {
		return nil
	}
	entries, err := os.ReadDir(dir)
	for i := 0; i < len(entries) && err == nil; i++ {
		path, inChart := filepath.Join(dir, entries[i].Name()), filepath.Join(relative, entries[i].Name())
		info, missing := os.Stat(path)
		if missing != nil || entries[i].Name() == ".git" {
			continue
		}
		switch err = within.Admit(path); {
		case err != nil:
		case info.IsDir():
			err = visit.directory(within, path, inChart, append(slices.Clip(above), dir))
		case info.Mode().IsRegular():
			err = open(path, func(file io.Reader) error { return visit.file(inChart, file, 0) })
		}
	}
	return err
}

func (visit visitor) file(relative string, file io.Reader, depth int) error {
	const deepest = 8
	switch {
	case !IsArchive(relative) || filepath.Base(filepath.Dir(relative)) != "charts":
		return visit(relative, file)
	case depth == deepest:
		return fmt.Errorf("%s lies in more than the limit of %d archives", relative, deepest)
	}
	if err := visit.archive(strings.TrimSuffix(relative, ".tgz"), file, depth+1); err != nil {
		return fmt.Errorf("in %s: %w", relative, err)
	}
	return nil
}

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", tree.MaxDocumentBytes>>20)

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, tree.MaxDocumentBytes+1))
	if len(data) > tree.MaxDocumentBytes {
		return nil, errTooLarge
	}
	return data, err
}

func (visit visitor) archive(relative string, file io.Reader, depth int) error {
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(io.LimitReader(unzipped, maxUnpacked)); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_, name, _ := strings.Cut(strings.ReplaceAll(header.Name, `\`, "/"), "/")
		if !header.FileInfo().IsDir() && filepath.IsLocal(name) {
			if err := visit.file(filepath.Join(relative, name), entries, depth); err != nil {
				return err
			}
		}
	}
}
