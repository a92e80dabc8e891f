package site

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	inputfiles "github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/reference/example"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Example is a manifest of the user's own.
type Example struct {
	Name     string
	Text     string
	Redacted bool

	whole                   string // with any secrets, to be checked and never shown
	apiVersion, kind, place string
}

func (e Example) isOf(k *kind) bool { return e.kind == k.Name() && e.apiVersion == k.APIVersion() }

// ReadExamples reads the objects in a file, or in the YAML and JSON files beneath a directory.
func ReadExamples(root string, trust inputfiles.Trust) ([]Example, error) {
	within := inputfiles.Around(trust, root)
	info, err := os.Stat(root)
	if err = cmp.Or(within.Admit(root), err); err != nil {
		return nil, err
	}
	var examples []Example
	if !info.IsDir() {
		examples, err = readExampleFile(root, filepath.Base(root))
	} else {
		examples, err = readExampleFolder(root, within)
	}
	if err == nil && len(examples) == 0 {
		err = fmt.Errorf("%s holds no manifest", root)
	}
	return examples, err
}

// readExampleFolder passes over hidden directories, and whatever is no regular file.
func readExampleFolder(root string, within *inputfiles.Boundary) ([]Example, error) {
	hidden, _ := inputfiles.NewPatterns(inputfiles.RealPath(root), []string{".*/"}) // The pattern is well-formed.
	fs := inputfiles.Disk(within)
	top, err := fs.Add(root)
	if err != nil {
		return nil, err
	}
	all, err := (&inputfiles.Walker{FS: fs, Exclude: hidden, NoGitignore: true}).Walk(top)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for _, file := range all {
		if file.Refusal != nil {
			return nil, file.Refusal
		} else if file.Skipped != "" {
			continue
		}
		name, _ := filepath.Rel(root, fs.Name(file.Path)) // It was reached from there.
		found, err := readExampleFile(fs.Name(file.Path), filepath.ToSlash(name))
		if err != nil {
			return nil, err
		}
		examples = append(examples, found...)
	}
	return examples, nil
}

func readExampleFile(path, name string) ([]Example, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for chunk := range tree.Chunks(data) {
		entries := manifest.Read(chunk)
		for _, entry := range entries {
			if entry.Err != nil {
				return nil, fmt.Errorf("%s: %w", path, entry.Err)
			}
			if entry.Class != manifest.Object {
				continue
			}
			e := Example{Name: name, apiVersion: entry.APIVersion, kind: entry.Kind, place: fmt.Sprintf("%s:%d", path, entry.Line())}
			e.Text, e.Redacted = strings.Trim(string(chunk.Text), "\r\n")+"\n", secret.Holds(entry.Root)
			e.whole = e.Text
			// The text as written keeps its comments, but may hold more than this object.
			if e.Redacted || len(entries) > 1 || entry.Root.Parent != nil || len(entry.Slips) > 0 {
				implied := "" // by a list of one kind
				for _, field := range [][2]string{{"apiVersion", e.apiVersion}, {"kind", e.kind}} {
					if entry.Root.Get(field[0]) == nil {
						implied += fmt.Sprintf("%s: %q\n", field[0], field[1])
					}
				}
				e.Text, e.whole = implied+example.YAML(new(secret.Blanked(entry.Root))), implied+example.YAML(entry.Root)
			}
			examples = append(examples, e)
		}
	}
	return examples, nil
}
