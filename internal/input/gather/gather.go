// Package gather turns the paths of a command line into the streams of a check: it walks
// directories, has what they deploy rendered, and knows a patch from a manifest.
package gather

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/deploy"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// Render says which charts and kustomizations are rendered.
type Render uint8

// The choices.
const (
	Found Render = iota // all that the paths deploy, and that deploys them, as far as that is possible here
	All                 // the same, and what is not possible is an error
	None
)

// Options say how paths are read. The zero value needs only Helm's targets, if there is a chart.
type Options struct {
	Stdin  io.Reader // for the path -
	Walker walk.Walker
	Fence  fence.Fence // holds for the walk and all renderings alike
	Render Render
	Deploy deploy.Options
	Edited map[string][]byte // as in rendered.Files
}

// The reasons to skip a file that configures a build.
const (
	NotBuilt = "a kustomization that was not built"
	OfABuild = "read by a kustomization, and not an object"
)

// Gathered is what the paths named.
type Gathered struct {
	Streams []input.Stream
	Beside  []input.Stream // what is rendered with them, or sets admission up for them, and lies outside the paths
	Unseen  []finding.Unseen
	Notes   []string
	Used    map[string]bool // the real paths of the files that went into a rendering
	Charts  int             // that were rendered by themselves
}

// item is a file on its way to being a stream.
type item struct {
	walk.File
	named  bool // on the command line
	chosen bool // it was named, or is the kustomization or Chart.yaml of a directory that was
	pipe   bool

	role       role
	unfinished bool           // it is checked as it stands, though a rendering would have added to it
	text       []byte         // if it has been read already
	before     []input.Stream // what is rendered from it
}

type role uint8

const (
	plain role = iota
	patch
	used // it went into a rendering, or is read in parts
	stdin
)

type gathering struct {
	Options
	Gathered
	items  []*item
	byReal map[string]*item
	files  *rendered.Files
	beyond []input.Stream // of renderings that start outside the paths
}

// Paths lists the streams in the order of the paths, each file once.
// It is an error if a path cannot be read, or if a chart that was asked for needs a helm that is not there.
func Paths(ctx context.Context, paths []string, options Options) (Gathered, error) {
	g := &gathering{Options: options, byReal: map[string]*item{}, files: &rendered.Files{Fence: options.Fence, Base: ".", Edited: options.Edited}}
	g.Walker.Admit = g.admitLink
	for _, path := range paths {
		if err := g.add(path); err != nil {
			return Gathered{}, err
		}
	}
	if filepath.IsAbs(paths[0]) {
		g.files.Base = filepath.Dir(paths[0])
	}
	kustomizations, err := g.readKustomizations()
	var result *deploy.Result
	if err == nil && g.Render != None {
		result, err = g.render(ctx, paths)
	}
	if err != nil {
		return Gathered{}, err
	}
	if result != nil {
		g.place(result)
	}
	g.assignRoles(kustomizations, result)
	g.byReal, g.Notes = nil, g.Walker.Notes
	g.Streams = make([]input.Stream, 0, len(g.items)+len(g.beyond))
	for _, it := range g.items {
		g.standing(it, result)
		g.Streams = append(g.Streams, it.before...)
		if it.role != used {
			stream := g.stream(it)
			if result != nil {
				stream.Delivery = result.Delivered[it.Real]
			}
			g.Streams = append(g.Streams, stream)
		}
	}
	g.Streams = append(g.Streams, g.beyond...)
	return g.Gathered, nil
}

// admitLink makes a finding of a link that leads outside, so that the rest is still checked. For untrusted input it ends the run.
func (g *gathering) admitLink(link string) error {
	err := g.Fence.Admit(link)
	if err == nil || g.Fence.Trust() == fence.Untrusted {
		return err
	}
	g.beyond = append(g.beyond, input.Failure(link, err))
	return walk.ErrSkipLink
}

func (g *gathering) stream(it *item) input.Stream {
	if it.role == stdin {
		open := func() (io.ReadCloser, error) { return io.NopCloser(g.Stdin), nil }
		return input.Stream{Name: it.Path, Open: input.Replayable(open), Origin: input.Stdin}
	}
	// As in a walk, Helm's own file is known for what it is.
	stream := input.Stream{Name: it.Path, Walked: !it.named || filepath.Base(it.Path) == helm.ChartFile, Patch: it.role == patch, Skip: it.Skipped}
	stream.Unfinished = it.unfinished
	if it.open() && !it.named && isAnsibleTemplate(it.Real) {
		stream.Skip = "a template of an Ansible role"
	}
	if it.text != nil {
		stream.Open = input.Bytes(it.Path, it.text).Open
	} else if it.pipe {
		stream.Open = input.Replayable(func() (io.ReadCloser, error) { return os.Open(it.Path) })
	}
	return stream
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
	it.named, it.chosen, it.pipe = true, true, !info.Mode().IsRegular()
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
	for _, path := range []string{kustomize.Find(dir), filepath.Join(dir, helm.ChartFile)} {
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

// open reports whether nothing has been decided about an item yet.
func (it *item) open() bool { return it != nil && it.role == plain && it.Skipped == "" }
