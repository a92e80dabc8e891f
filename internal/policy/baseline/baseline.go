// Package baseline records the findings that a repository already has, so that only new ones fail it.
package baseline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/policy"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Entry is one known finding. Its file is named from the baseline's directory, with slashes.
type Entry = finding.Key

// Baseline is a set of known findings, each as often as it is known.
type Baseline struct {
	dir     string // real
	entries []Entry
	files   map[string]string // from a file's name in a run to its name here
}

func empty(path string) *Baseline {
	return &Baseline{dir: files.RealPath(filepath.Dir(path)), files: map[string]string{}}
}

// Read reads a baseline file.
func Read(path string) (*Baseline, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; create it with --write-baseline", path)
	} else if err != nil {
		return nil, err
	}
	return parse(path, data)
}

func parse(path string, data []byte) (*Baseline, error) {
	docs, err := tree.ParseAll(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(docs) != 1 || !docs[0].Root.Get("version").Is(tree.Int) || !docs[0].Root.Get("known").Is(tree.List) {
		return nil, fmt.Errorf(`%s is not a baseline, which is one object with "version" and "known"`, path)
	}
	if version := docs[0].Root.Get("version"); version.Int() != 1 {
		return nil, fmt.Errorf("%s:%d: the version must be 1; a later one needs a newer kubelore", path, version.Line)
	}
	b := empty(path)
	for _, item := range docs[0].Root.Get("known").List() {
		var e Entry
		if json.Unmarshal(item.JSON(), &e) != nil || e.File == "" || e.Rule == "" {
			return nil, fmt.Errorf("%s:%d: a known finding needs a file and a rule, and holds only strings",
				path, item.Line)
		}
		b.entries = append(b.entries, e)
	}
	return b, nil
}

// Updated has the errors and warnings of a run, and the entries of the file at path that lie outside the run's scope.
func Updated(path string, findings []finding.Finding, scope Scope) *Baseline {
	b := empty(path)
	for i := range findings {
		if findings[i].Severity > finding.Note {
			b.entries = append(b.entries, b.keyOf(&findings[i]))
		}
	}
	b.keepOutside(scope, path)
	slices.SortFunc(b.entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Namespace, y.Namespace),
			cmp.Compare(x.Name, y.Name), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Path, y.Path))
	})
	return b
}

// Write stores the baseline, and returns the writer's notes. It overwrites no other kind of file.
func (b *Baseline) Write(ctx context.Context, path string) (notes []string, err error) {
	// One finding a line keeps diffs and merges small.
	text := []byte("{\n  \"version\": 1,\n  \"known\": [")
	for i, e := range b.entries {
		line, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(text, "\n    "...), line...)
	}
	text = append(text, "\n  ]\n}\n"...)
	return safefile.Write(ctx, safefile.File{Path: path, Data: text, MayReplace: isBaseline})
}

// isBaseline also takes an empty file, and one that a merge has left with the marks of a conflict.
func isBaseline(data []byte) error {
	text := bytes.Join(bytes.Fields(data), nil)
	if _, err := parse("", data); err == nil || len(text) == 0 || bytes.HasPrefix(text, []byte(`{"version":1,"known":[`)) {
		return nil
	}
	return errors.New("it exists and is not a baseline, so it was left alone")
}

// Len is the number of known findings.
func (b *Baseline) Len() int { return len(b.entries) }

func (b *Baseline) keyOf(f *finding.Finding) Entry {
	key := f.Key()
	key.File = b.nameOf(f.File)
	return key
}

// nameOf spells a file the same from whichever directory the run started in.
func (b *Baseline) nameOf(file string) string {
	if _, known := b.files[file]; !known {
		b.files[file] = file
		if relative, err := filepath.Rel(b.dir, files.RealName(file)); err == nil && file != files.Stdin {
			b.files[file] = filepath.ToSlash(relative)
		}
	}
	return b.files[file]
}

// Match says which findings are known, and how many entries for the files of a scope are no longer found.
func (b *Baseline) Match(findings []finding.Finding, scope Scope) (isKnown []bool, fixed int) {
	inScope := scope.filter(b.dir)
	known := policy.Known{
		KeysOf: func(f *finding.Finding) []finding.Key { return append([]finding.Key{b.keyOf(f)}, b.storedKeys(f)...) },
		MayHaveMoved: func(file string) bool {
			_, err := os.Lstat(filepath.Join(b.dir, file))
			return err != nil && file != files.Stdin || inScope(file)
		},
	}
	for _, e := range b.entries {
		known.Entries = append(known.Entries, policy.Entry{Key: e})
	}
	isKnown, left := known.Match(findings)
	for _, e := range left {
		if inScope(e.File) {
			fixed++
		}
	}
	return isKnown, fixed
}
