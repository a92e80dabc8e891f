package helm

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
)

// maxUnpacked limits what one archive may expand to. Helm's own limit is lower.
const maxUnpacked = 256 << 20

// visitor is given each file of a chart, with its path in the chart.
type visitor func(relative string, file io.Reader) error

// eachFile visits the files of a chart's directory or archive, with packaged subcharts as if they were unpacked.
func eachFile(chart string, visit visitor) error {
	if info, err := os.Stat(chart); err == nil && !info.IsDir() {
		return open(chart, func(file io.Reader) error { return visit.archive("", file, 0) })
	}
	return visit.directory(chart, "", nil)
}

func open(path string, use func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

// directory follows links, as Helm does. Above are the real directories on the way.
func (visit visitor) directory(dir, relative string, above []string) error {
	if dir = walk.RealPath(dir); slices.Contains(above, dir) {
		return nil
	}
	entries, err := os.ReadDir(dir)
	for i := 0; i < len(entries) && err == nil; i++ {
		name := entries[i].Name()
		switch info, missing := os.Stat(filepath.Join(dir, name)); {
		case missing != nil || name == ".git":
		case info.IsDir():
			err = visit.directory(filepath.Join(dir, name), filepath.Join(relative, name), append(slices.Clip(above), dir))
		case info.Mode().IsRegular():
			err = open(filepath.Join(dir, name), func(file io.Reader) error { return visit.file(filepath.Join(relative, name), file, 0) })
		}
	}
	return err
}

func (visit visitor) file(relative string, file io.Reader, depth int) error {
	if IsArchive(relative) && filepath.Base(filepath.Dir(relative)) == "charts" && depth < 8 {
		return visit.archive(strings.TrimSuffix(relative, ".tgz"), file, depth+1)
	}
	return visit(relative, file)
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
		if _, name, _ := strings.Cut(header.Name, "/"); header.Typeflag == tar.TypeReg && filepath.IsLocal(name) {
			if err := visit.file(filepath.Join(relative, name), entries, depth); err != nil {
				return err
			}
		}
	}
}
