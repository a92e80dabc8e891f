package helm

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	"helm.sh/helm/v4/pkg/ignore"

	"github.com/kubelore/kubelore/internal/files"
)

// chartReader reads the files of one chart with its subcharts, within Helm's limit on their size.
type chartReader struct {
	fs        *files.FS
	bytesLeft int64
	read      []string

	ignored *ignore.Rules
	found   []*archive.BufferedFile
}

func errChartTooLarge() error {
	return limitf("the chart is larger than the limit of %d MiB", archive.MaxDecompressedChartSize>>20)
}

// spend also charges for each entry, since links can make a few small files count without end.
func (r *chartReader) spend(size int) error {
	const perEntry = 512
	r.bytesLeft -= int64(size) + perEntry
	if r.bytesLeft < 0 {
		return errChartTooLarge()
	}
	return nil
}

func (r *chartReader) file(name string) ([]byte, error) {
	file, err := r.fs.Read(name)
	if errors.Is(err, files.ErrTooLarge) {
		return nil, errChartTooLarge()
	} else if err != nil {
		return nil, err
	}
	r.read = append(r.read, file.Path)
	return file.Data, r.spend(len(file.Data))
}

func (r *chartReader) archive(path string) ([]*archive.BufferedFile, error) {
	data, err := r.file(path)
	if err != nil {
		return nil, err
	}
	return r.unpack(data)
}

func (r *chartReader) unpack(data []byte) ([]*archive.BufferedFile, error) {
	all, err := archive.LoadArchiveFiles(bytes.NewReader(data))
	switch {
	case err != nil && strings.Contains(err.Error(), "larger than the maximum"):
		return nil, errChartTooLarge()
	case err != nil:
		return nil, fmt.Errorf("it is not a chart's archive: %w", err)
	}
	for _, file := range all {
		if err := r.spend(len(file.Data)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (r *chartReader) directory(dir string) ([]*archive.BufferedFile, error) {
	r.ignored = ignore.Empty()
	if name := filepath.Join(dir, ignore.HelmIgnore); r.fs.IsFile(name) {
		data, err := r.file(name)
		if err != nil {
			return nil, err
		}
		r.ignored, err = ignore.Parse(bytes.NewReader(data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.fs.Name(name), err)
		}
	}
	r.ignored.AddDefaults()
	err := r.walk(dir, "", nil)
	return r.found, err
}

// walk follows links, as Helm does. Above are the directories on the way, to which a link must not lead back.
func (r *chartReader) walk(dir, prefix string, above []string) error {
	if slices.Contains(above, r.fs.Path(dir)) {
		return nil
	}
	above = append(slices.Clip(above), r.fs.Path(dir))
	entries, err := r.fs.ReadDir(dir)
	if err = errors.Join(err, r.spend(0)); err != nil {
		return err
	}
	for _, entry := range entries {
		path, name := filepath.Join(dir, entry.Name), prefix+entry.Name
		isDir := r.fs.IsDir(path)
		switch {
		case entry.Name == ".git" || r.ignored.Ignore(name, ignoreInfo{isDir: isDir}):
		case isDir:
			err = r.walk(path, name+"/", above)
		default:
			var data []byte
			data, err = r.file(path)
			r.found = append(r.found, &archive.BufferedFile{Name: name, Data: bytes.TrimPrefix(data, []byte("\uFEFF"))})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ignoreInfo has all that the rules of .helmignore ask about a file.
type ignoreInfo struct {
	fs.FileInfo
	isDir bool
}

func (i ignoreInfo) IsDir() bool { return i.isDir }
