package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
)

// inputs lists what the paths name. Standard input is read only for - or no paths.
func (a *app) inputs(paths []string) ([]check.Input, error) {
	if len(paths) == 0 {
		if isTerminal(a.stdin) {
			return nil, errors.New("name the files or directories to check, or pipe manifests in")
		}
		paths = []string{"-"}
	}
	var inputs []check.Input
	for _, path := range paths {
		if path == "-" {
			inputs = append(inputs, check.Input{Name: "stdin", Open: func() (io.ReadCloser, error) { return io.NopCloser(a.stdin), nil }})
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			inputs = append(inputs, check.File(path))
			continue
		}
		err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file))) {
				input := check.File(file)
				input.Walked = true
				inputs = append(inputs, input)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return inputs, nil
}
