// Package config finds and reads .kubelore.yaml.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kubelore/kubelore/internal/base/fence"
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
}

// Load reads the file at path. For "" it reads the nearest .kubelore.yaml in
// or above the current directory, if there is one.
func Load(path string, untrusted bool) (Config, error) {
	if path == "" {
		var err error
		if path, err = find(); path == "" {
			return Config{}, err
		}
	}
	if err := fence.Named(untrusted, path); err != nil {
		return Config{}, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	return Parse(path, data)
}

// find gives a relative path, which is the one to show in messages.
func find() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for up := ""; ; up, dir = filepath.Join(up, ".."), filepath.Dir(dir) {
		path := filepath.Join(dir, Name)
		info, err := os.Stat(path)
		if err == nil {
			// Under a symbolic link, .. is not the directory that the path names.
			if near, err := os.Stat(filepath.Join(up, Name)); err == nil && os.SameFile(near, info) {
				return filepath.Join(up, Name), nil
			}
			return path, nil
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return "", err
		}
		if dir == filepath.Dir(dir) {
			return "", nil
		}
	}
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
		Severities: r.severities(root.Get("severity")), Ignores: r.ignores(root.Get("ignore")),
	}
	if r.err != nil {
		return Config{}, r.err
	}
	return config, nil
}
