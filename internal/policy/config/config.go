// Package config finds and reads .kubelore.yaml.
package config

import (
	"fmt"
	"os"

	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Name is the file's name.
const Name = ".kubelore.yaml"

// Config is the settings of a repository. The zero value is what applies without a file.
type Config struct {
	File string // where it was read
	Text []byte
	Diff Diff

	Settings   []Setting
	Severities []Severity
	Ignores    []Ignore
	Charts     []Chart
}

// Load reads the file at path.
func Load(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	return Parse(path, data)
}

// Parse reads a configuration. Errors start with name and a line.
func Parse(name string, data []byte) (Config, error) {
	docs, err := tree.ParseAll(data)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(docs) != 1 {
		return Config{}, fmt.Errorf("%s: want one YAML document, starting with version: 1; found %d", name, len(docs))
	}
	root := docs[0].Root
	r := reader{file: name, root: root}
	for _, slip := range docs[0].Slips {
		if slip.Kind == tree.DuplicateKey && !secret.Within(root) { // That is no configuration, as is said below.
			return Config{}, fmt.Errorf("%s:%d: %s is already set on line %d",
				name, slip.Line, slip.Key, slip.EarlierLine)
		}
	}
	if version := root.Get("version"); root.Is(tree.Map) && version == nil {
		r.fail(root, "needs version: 1")
	} else if version != nil && version.Int() != 1 {
		r.fail(version, "must be the number 1; a later one needs a newer kubelore")
	}
	config := Config{
		File: name, Text: data, Settings: r.allSettings(), Diff: r.diff(root.Get("diff")),
		Severities: r.severities(root.Get("severity")), Ignores: r.ignores(root.Get("ignore")), Charts: r.charts(root.Get("charts")),
	}
	if r.err != nil {
		return Config{}, r.err
	}
	return config, nil
}
