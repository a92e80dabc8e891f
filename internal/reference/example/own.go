package example

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Own is a manifest of the user's own.
type Own struct {
	Name     string
	Text     string
	Redacted bool

	APIVersion, Kind string
	Place            string // its file and line

	whole string // with any secrets, to be checked and never shown
}

// IsOf reports whether the manifest is of a kind, in its API version.
func (e Own) IsOf(k *openapi.Kind) bool { return e.Kind == k.Name() && e.APIVersion == k.APIVersion() }

// CheckOwn judges the manifest with its secret values.
func (m *Maker) CheckOwn(ctx context.Context, e Own) (Checked, error) {
	verdict, err := m.Check(ctx, e.whole)
	verdict.Text = e.Text
	return verdict, err
}

// ReadOwn reads the objects in a file, or in the YAML and JSON files beneath a directory.
func ReadOwn(root string, trust files.Trust) ([]Own, error) {
	within := files.Around(trust, root)
	info, err := os.Stat(root)
	if err = cmp.Or(within.Admit(root), err); err != nil {
		return nil, err
	}
	var examples []Own
	if !info.IsDir() {
		examples, err = readFile(root, filepath.Base(root))
	} else {
		examples, err = readFolder(root, within)
	}
	if err == nil && len(examples) == 0 {
		err = fmt.Errorf("%s holds no manifest", root)
	}
	return examples, err
}

// readFolder passes over hidden directories, and whatever is no regular file.
func readFolder(root string, within *files.Boundary) ([]Own, error) {
	hidden, _ := files.NewPatterns(files.RealPath(root), []string{".*/"}) // The pattern is well-formed.
	fs := files.Disk(within)
	top, err := fs.Add(root)
	if err != nil {
		return nil, err
	}
	all, err := (&files.Walker{FS: fs, Exclude: hidden, NoGitignore: true}).Walk(top)
	if err != nil {
		return nil, err
	}
	var examples []Own
	for _, file := range all {
		if file.Refusal != nil {
			return nil, file.Refusal
		} else if file.Skipped != "" {
			continue
		}
		name, _ := filepath.Rel(root, fs.Name(file.Path)) // It was reached from there.
		found, err := readFile(fs.Name(file.Path), filepath.ToSlash(name))
		if err != nil {
			return nil, err
		}
		examples = append(examples, found...)
	}
	return examples, nil
}

func readFile(path, name string) ([]Own, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var examples []Own
	for chunk := range tree.Chunks(data) {
		entries := manifest.Read(chunk)
		for _, entry := range entries {
			if entry.Err != nil {
				return nil, fmt.Errorf("%s: %w", path, entry.Err)
			}
			if entry.Class != manifest.Object {
				continue
			}
			e := Own{Name: name, APIVersion: entry.APIVersion, Kind: entry.Kind, Place: fmt.Sprintf("%s:%d", path, entry.Line())}
			e.Text, e.Redacted = strings.Trim(string(chunk.Text), "\r\n")+"\n", secret.Holds(entry.Root)
			e.whole = e.Text
			// The text as written keeps its comments, but may hold more than this object.
			if e.Redacted || len(entries) > 1 || entry.Root.Parent != nil || len(entry.Slips) > 0 {
				implied := "" // by a list of one kind
				for _, field := range [][2]string{{"apiVersion", e.APIVersion}, {"kind", e.Kind}} {
					if entry.Root.Get(field[0]) == nil {
						implied += fmt.Sprintf("%s: %q\n", field[0], field[1])
					}
				}
				e.Text, e.whole = implied+YAML(new(secret.Blanked(entry.Root))), implied+YAML(entry.Root)
			}
			examples = append(examples, e)
		}
	}
	return examples, nil
}
