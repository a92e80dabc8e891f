package render

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/kubelore/kubelore/internal/base/outdir"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/report"
)

// marks are the forms that Mark has in a comment, and in JSON.
func marks() []string { return []string{Mark + ". Do not edit.", `"` + Mark + `"`} }

// Folder is a directory with a page for each kind, and an index.
type Folder struct {
	Renderer
	Dir   string
	Prune bool // the pages of other kinds do not belong there
}

func (f Folder) pagePattern() string { return "*/*_*" + f.Format.Extension() }

// Compare says how the directory differs from the reference.
func (f Folder) Compare(ref *refdoc.Reference) (*report.Reference, error) {
	dir, err := outdir.Open(f.Dir, marks()...)
	if errors.Is(err, fs.ErrNotExist) {
		return &report.Reference{Outdated: []report.OutdatedFile{{Path: f.Dir, Reason: string(outdir.Missing)}}}, nil
	} else if err != nil {
		return nil, err
	}
	defer dir.Close()
	files, leftovers, err := f.plan(dir, ref)
	if err != nil {
		return nil, err
	}
	result := &report.Reference{Files: f.paths(files)}
	for _, file := range files {
		state, err := dir.Compare(file)
		if err != nil {
			return nil, err
		}
		if state != outdir.Current {
			result.Outdated = append(result.Outdated, report.OutdatedFile{Path: dir.Path(file.Name), Reason: string(state)})
		}
	}
	for _, name := range leftovers {
		result.Outdated = append(result.Outdated, report.OutdatedFile{Path: dir.Path(name), Reason: "its kind is gone"})
	}
	return result, nil
}

// Write brings the directory up to date. The notes say what a file could not keep.
func (f Folder) Write(ctx context.Context, ref *refdoc.Reference) (result *report.Reference, notes []string, err error) {
	dir, err := outdir.Create(f.Dir, marks()...)
	if err != nil {
		return nil, nil, err
	}
	defer dir.Close()
	files, leftovers, err := f.plan(dir, ref)
	if err != nil {
		return nil, nil, err
	}
	f.recognizeTemplated(dir, files)
	for _, file := range files {
		if err := dir.Add(ctx, file); err != nil {
			return nil, nil, err
		}
	}
	if notes, err = dir.Commit(); err != nil {
		return nil, nil, err
	}
	result = &report.Reference{Files: f.paths(files)}
	for _, name := range leftovers {
		if err := dir.Remove(name); err != nil {
			return nil, nil, err
		}
		result.Removed = append(result.Removed, dir.Path(name))
	}
	return result, notes, nil
}

func (f Folder) plan(dir *outdir.Dir, ref *refdoc.Reference) (files []outdir.File, leftovers []string, err error) {
	files, err = f.Files(ref)
	if err != nil || !f.Prune {
		return files, nil, err
	}
	wanted := map[string]bool{}
	for _, file := range files {
		wanted[file.Name] = true
	}
	leftovers, err = dir.Leftovers(f.pagePattern(), wanted)
	return files, leftovers, err
}

// recognizeTemplated allows for a template, whose output need have no mark. What it wrote is known by the folder:
// an earlier run has left both an index and pages there.
func (f Folder) recognizeTemplated(dir *outdir.Dir, files []outdir.File) {
	oldIndex, _ := dir.Read(f.indexName()) // One that cannot be read vouches for nothing.
	oldPages, _ := fs.Glob(dir.FS(), f.pagePattern())
	for i, file := range files {
		files[i].Ours = func([]byte) bool { return !dir.Marked(file.Data) && len(oldIndex) > 0 && len(oldPages) > 0 }
	}
}

func (f Folder) paths(files []outdir.File) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(f.Dir, file.Name)
	}
	return paths
}
