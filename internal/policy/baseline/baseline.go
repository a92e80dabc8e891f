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
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Entry is one known finding. It has no line and no message, so it survives edits and holds no value.
type Entry struct {
	File      string `json:"file"` // from the baseline's directory, with slashes
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Rule      string `json:"rule"`
	Path      string `json:"path,omitempty"`
}

// Baseline is a set of known findings, each as often as it is known.
type Baseline struct {
	dir     string // real
	entries []Entry
	files   map[string]string // from a file's name in a run to its name here
}

func empty(path string) *Baseline {
	return &Baseline{dir: walk.RealPath(filepath.Dir(path)), files: map[string]string{}}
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

// Write records the errors and warnings of a run in a baseline file, and returns it with the writer's notes.
// It keeps the entries for files outside the run's scope, and overwrites no other kind of file.
func Write(ctx context.Context, path string, findings []finding.Finding, scope Scope) (*Baseline, []string, error) {
	b := empty(path)
	for i := range findings {
		if findings[i].Severity > finding.Note {
			b.entries = append(b.entries, b.entryOf(&findings[i]))
		}
	}
	b.keepOutside(scope, path)
	slices.SortFunc(b.entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Kind, y.Kind), cmp.Compare(x.Namespace, y.Namespace),
			cmp.Compare(x.Name, y.Name), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Path, y.Path))
	})
	// One finding a line keeps diffs and merges small.
	text := []byte("{\n  \"version\": 1,\n  \"known\": [")
	for i, e := range b.entries {
		line, err := json.Marshal(e)
		if err != nil {
			return nil, nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(text, "\n    "...), line...)
	}
	text = append(text, "\n  ]\n}\n"...)
	notes, err := safefile.Write(ctx, safefile.File{Path: path, Data: text, MayReplace: isBaseline})
	return b, notes, err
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

func (b *Baseline) entryOf(f *finding.Finding) Entry {
	return Entry{b.nameOf(f.File), f.Kind, f.Namespace, f.Name, f.Rule, f.Path}
}

// entriesFor lists the entries that stand for a finding. Those of the rules that ask Kubernetes'
// libraries may be stored with a path that ends at the first dot of a missing key.
func (b *Baseline) entriesFor(f *finding.Finding, loosely bool) []Entry {
	entries := []Entry{b.entryOf(f)}
	if loosely && slices.Contains([]string{"invalid-crd", "missing-field", "custom-rule"}, f.Rule) {
		for _, path := range fieldpath.Parse(f.Field).Clipped() {
			clipped := entries[0]
			clipped.Path = path
			entries = append(entries, clipped)
		}
	}
	return entries
}

// nameOf spells a file the same from whichever directory the run started in.
func (b *Baseline) nameOf(file string) string {
	if _, known := b.files[file]; !known {
		b.files[file] = file
		if relative, err := filepath.Rel(b.dir, nameInRealDirectory(file)); err == nil && file != "stdin" {
			b.files[file] = filepath.ToSlash(relative)
		}
	}
	return b.files[file]
}

// Apply takes the known findings out of a result, and returns how many are no longer found in the files that were read.
//
// An entry stands for one finding. Where no entry fits exactly, a finding may have moved in its
// list, and a rendered object may be known by its file's names for it, or by others, as hashed and random names change.
func (b *Baseline) Apply(result *finding.Result, read []string) (fixed int) {
	left, known := slices.Clone(b.entries), make([]bool, len(result.Findings))
	for pass := range 3 {
		loosen := func(e Entry) Entry {
			if pass > 0 {
				e.Path = fieldpath.WithoutIndexes(e.Path)
			}
			if pass > 1 {
				e.Name, e.Namespace = "", ""
			}
			return e
		}
		pool := map[Entry][]Entry{}
		for _, e := range left {
			pool[loosen(e)] = append(pool[loosen(e)], e)
		}
		for i := range result.Findings {
			if f := &result.Findings[i]; !known[i] && (pass < 2 || f.Source != "") {
				for _, e := range append(b.entriesFor(f, pass > 0), b.entriesFor(new(f.AsWritten()), pass > 0)...) {
					if key := loosen(e); !known[i] && len(pool[key]) > 0 {
						known[i], pool[key] = true, pool[key][1:]
					}
				}
			}
		}
		left = left[:0]
		for _, entries := range pool {
			left = append(left, entries...)
		}
	}
	left = b.matchHidden(result.Findings, known, left)
	kept := result.Findings[:0]
	for i, f := range result.Findings {
		if !known[i] {
			kept = append(kept, f)
		}
	}
	result.Summary.Baselined, result.Findings = len(result.Findings)-len(kept), kept
	return b.countIn(left, read)
}

// matchHidden is for the findings that hide a key or a name of a Secret, which a baseline may have in full.
func (b *Baseline) matchHidden(findings []finding.Finding, known []bool, left []Entry) []Entry {
	for i := range findings {
		f := &findings[i]
		if known[i] || !strings.Contains(f.Path+f.Name+f.Namespace+f.Kind, secret.Hidden) {
			continue
		}
		shown := b.entryOf(f)
		at := slices.IndexFunc(left, func(e Entry) bool {
			return e.File == shown.File && e.Rule == shown.Rule && secret.Matches(shown.Path, e.Path) &&
				secret.Matches(shown.Kind, e.Kind) && secret.Matches(shown.Namespace, e.Namespace) &&
				(secret.Matches(shown.Name, e.Name) || f.Source != "")
		})
		if at >= 0 {
			known[i], left = true, slices.Delete(left, at, at+1)
		}
	}
	return left
}

func (b *Baseline) countIn(entries []Entry, files []string) (count int) {
	perFile, bases := map[string]int{}, map[string]bool{}
	for _, e := range entries {
		perFile[e.File]++
		bases[filepath.Base(e.File)] = true
	}
	for _, file := range files {
		if bases[filepath.Base(file)] {
			count += perFile[b.nameOf(file)]
			delete(perFile, b.nameOf(file))
		}
	}
	return count
}
