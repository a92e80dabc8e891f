package main

import (
	"bufio"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// workspace is the folder of inputs. It keeps its first error, so that a trial can be written as a table.
type workspace struct {
	dir string
	err error
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

// part is a text to repeat, in which <n> stands for the number of the copy.
type part struct {
	times int
	text  string
}

func once(text string) part { return part{1, text} }

// write returns the file's path. It holds little in memory, since a child's peak is never reported below its parent's.
func (w *workspace) write(name string, parts ...part) string {
	path := w.path(name)
	w.err = cmp.Or(w.err, os.MkdirAll(filepath.Dir(path), 0o750))
	file, err := os.Create(path)
	if err != nil {
		w.err = cmp.Or(w.err, err)
		return path
	}
	out := bufio.NewWriter(file)
	for _, p := range parts {
		for n := range p.times {
			_, _ = out.WriteString(numbered(p.text, n)) // Flush has the error.
		}
	}
	w.err = cmp.Or(w.err, errors.Join(out.Flush(), file.Close()))
	return path
}

func numbered(text string, n int) string { return strings.ReplaceAll(text, "<n>", strconv.Itoa(n)) }

// remove takes away what an earlier run with the same -dir has left.
func (w *workspace) remove(name string) { w.err = cmp.Or(w.err, os.RemoveAll(w.path(name))) }
