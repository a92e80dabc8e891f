package source

import (
	"cmp"
	"os"

	"github.com/kubelore/kubelore/internal/files"
)

// File is the name and the content of a file.
type File struct {
	Name string
	Data []byte
}

// Files reads a file, stdin for -, or the YAML and JSON files under a directory.
func (o *Opener) Files(path string) ([]File, error) {
	if path == "-" {
		if err := o.takeStdin(); err != nil {
			return nil, err
		}
		data, err := readAll("stdin", o.Stdin)
		return []File{{"stdin", data}}, err
	}
	within := files.Around(o.Trust, path)
	info, err := os.Stat(path)
	if err = cmp.Or(within.Admit(path), err); err != nil {
		return nil, err
	}
	found := []file{{name: path, read: func() ([]byte, error) { return readFile(path) }}}
	if info.IsDir() {
		if found, err = walk(within, path, "", []os.FileInfo{info}); err != nil {
			return nil, err
		}
	}
	var files []File
	for _, f := range found {
		data, err := f.read()
		if err != nil {
			return nil, err
		}
		files = append(files, File{f.name, data})
	}
	return files, nil
}
