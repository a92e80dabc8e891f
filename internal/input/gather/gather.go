// Package gather turns the paths of a command line into the inputs of a check: it walks
// directories, renders charts and kustomizations, and knows a patch from a manifest.
package gather

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
)

// Render says which charts and kustomizations are rendered.
type Render uint8

// The choices.
const (
	Named Render = iota // those whose directory or file is among the paths
	All                 // also those found by a walk
	None
)

// Options say how paths are read. The zero value needs only Helm's targets, if there is a chart.
type Options struct {
	Stdin     io.Reader // for the path -
	Walker    walk.Walker
	Fence     fence.Fence // holds for the walk, charts and kustomizations alike
	Render    Render
	Helm      helm.Options
	Kustomize kustomize.Options
}

// Gathered is what the paths named.
type Gathered struct {
	Streams []input.Stream
	Charts  int // rendered
	Unbuilt int // kustomizations whose files are read one by one
	Notes   []string
}

// item is a file on its way to being an input.
type item struct {
	walk.File
	named  bool // on the command line
	chosen bool // a kustomization or Chart.yaml that was named, or whose directory was

	role    role
	replace []input.Stream // what stands in its place, for the role rendered
}

type role uint8

const (
	plain role = iota
	patch
	rendered // it went into a rendering, or is read in parts
	stdin
)

type gathering struct {
	Options
	Gathered
	items  []*item
	byReal map[string]*item
}

// Paths lists the inputs in the order of the paths, each file once. Only an unreadable path or a missing helm is an error.
func Paths(ctx context.Context, paths []string, options Options) (Gathered, error) {
	g := &gathering{Options: options, byReal: map[string]*item{}}
	g.Walker.Admit, g.Helm.Fence, g.Kustomize.Fence = g.Fence.Admit, g.Fence, g.Fence
	for _, path := range paths {
		if err := g.add(path); err != nil {
			return Gathered{}, err
		}
	}
	if err := g.charts(ctx); err != nil {
		return Gathered{}, err
	}
	if err := g.kustomizations(ctx); err != nil {
		return Gathered{}, err
	}
	g.byReal, g.Notes = nil, g.Walker.Notes
	g.Streams = make([]input.Stream, 0, len(g.items))
	for _, it := range g.items {
		switch it.role {
		case rendered:
			g.Streams = append(g.Streams, it.replace...)
		case stdin:
			open := func() (io.ReadCloser, error) { return io.NopCloser(options.Stdin), nil }
			g.Streams = append(g.Streams, input.Stream{Name: it.Path, Open: open, Origin: input.Stdin})
		default:
			file := input.Stream{Name: it.Path, Walked: !it.named, Patch: it.role == patch, Skip: it.Skipped}
			g.Streams = append(g.Streams, file)
		}
	}
	return g.Gathered, nil
}

func (g *gathering) add(path string) error {
	if path == "-" {
		if g.Stdin == nil {
			return errors.New("the path - is standard input, and there is none")
		}
		g.put(walk.File{Path: "stdin", Real: "-"}).role = stdin
		return nil
	}
	info, err := os.Stat(path)
	if err = cmp.Or(g.Fence.Admit(path), err); err != nil {
		return err
	}
	if info.IsDir() {
		return g.addDirectory(path)
	}
	file := walk.File{Path: path, Real: walk.RealPath(path)}
	if g.Walker.Exclude.Cover(path) {
		file.Skipped = "excluded"
	}
	it := g.put(file)
	it.named, it.chosen = true, true
	return nil
}

func (g *gathering) addDirectory(dir string) error {
	files, err := g.Walker.Walk(dir)
	if err != nil {
		return err
	}
	if len(g.byReal) == 0 { // Sized at once, since growing them leaves much garbage in a large walk.
		g.byReal, g.items = make(map[string]*item, len(files)), make([]*item, 0, len(files))
	}
	for _, file := range files {
		g.put(file)
	}
	for _, path := range []string{kustomize.Find(dir), filepath.Join(dir, chartFile)} {
		if it := g.byReal[walk.RealPath(path)]; it != nil && path != "" {
			it.chosen = true
		}
	}
	return nil
}

// put adds a file unless it is there under another name. A name that is not skipped wins.
func (g *gathering) put(file walk.File) *item {
	it := g.byReal[file.Real]
	if it == nil {
		it = &item{File: file}
		g.items, g.byReal[file.Real] = append(g.items, it), it
	} else if it.Skipped != "" && file.Skipped == "" {
		it.File = file
	}
	return it
}

// renders reports whether a chart or kustomization is to be rendered. A root is one that is not part of another.
func (g *gathering) renders(it *item, root bool) bool {
	return g.Render != None && (it.chosen || (g.Render == All && root))
}

// open reports whether nothing has been decided about an item yet.
func (it *item) open() bool { return it != nil && it.role == plain && it.Skipped == "" }
