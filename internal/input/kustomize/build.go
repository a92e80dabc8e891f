package kustomize

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options allow what kubectl kustomize would not do offline and by default.
type Options struct {
	FetchRemote bool // download remote bases and files
	OutsideRoot bool // load files from outside a kustomization's directory
	Fence       fence.Fence
}

// Built is the result of a build.
type Built struct {
	Streams []input.Stream // one for each object; after a failure, one that says why
	Read    []string       // the real paths of the files that went into it; none after a failure
}

// alone lets one build run at a time: kustomize keeps the schema by which it merges in a global.
var alone sync.Mutex

// Build builds the kustomization in a file. It runs no plugin and no Helm.
func Build(ctx context.Context, path string, options Options) Built {
	alone.Lock()
	defer alone.Unlock()
	b := newBuild(ctx, path, options)
	streams, err := b.run()
	if b.setsSchema { // Neither may an earlier build's schema be in this one, nor this one's in a later.
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
		b = newBuild(ctx, path, options)
		streams, err = b.run()
	}
	if b.refused != nil {
		err = b.refused
	} else if err != nil {
		err = errors.New("kustomize: " + b.message(err))
	}
	if err != nil {
		return Built{Streams: []input.Stream{input.Failure(path, err)}}
	}
	return Built{Streams: streams, Read: b.read}
}

// build is the disk as kustomize sees it. It notes what is read, and refuses what must not be.
type build struct {
	filesys.FileSystem
	options   Options
	cancelled func() error
	path, dir string // of the kustomization as it was given; its real directory

	read           []string
	sources        map[string]*source
	patches        []appliedPatch // the last to apply comes first
	reads          map[string]int
	kustomizations map[string]bool // by real path, which need not have the name of one
	setsSchema     bool
	started        bool
	keepsOrigins   bool  // the kustomization itself asks for them
	refused        error // kustomize wraps or swallows the errors of ReadFile
}

func newBuild(ctx context.Context, path string, options Options) *build {
	return &build{
		FileSystem: filesys.MakeFsOnDisk(), options: options, cancelled: ctx.Err, path: path, dir: walk.RealPath(filepath.Dir(path)),
		sources: map[string]*source{}, reads: map[string]int{}, kustomizations: map[string]bool{},
	}
}

func (b *build) run() (streams []input.Stream, err error) {
	running.Store(b)
	defer running.Store(nil)
	defer func() {
		if recover() != nil { // The library panics on some malformed patches.
			err = errors.New("it crashed on this stream; look for a malformed patch or list")
		}
	}()
	settings := krusty.MakeDefaultOptions()
	if b.options.OutsideRoot {
		settings.LoadRestrictions = types.LoadRestrictionsNone
	}
	resources, err := krusty.MakeKustomizer(settings).Run(b, b.dir)
	if err != nil {
		return nil, err
	}
	for _, r := range resources.Resources() {
		stream, err := b.stream(r)
		if err != nil {
			return nil, err
		}
		streams = append(streams, stream)
	}
	return streams, nil
}

func (b *build) stream(r *resource.Resource) (input.Stream, error) {
	origin, err := r.GetOrigin()
	if err == nil && !b.keepsOrigins {
		err = r.SetOrigin(nil)
	}
	if err != nil {
		return input.Stream{}, err
	}
	text, err := r.AsYAML()
	if err != nil {
		return input.Stream{}, fmt.Errorf("%s %s cannot be written as JSON; quote the keys that are not strings", r.GetKind(), r.GetName())
	}
	from := b.sources[filepath.Join(b.dir, filepath.Base(b.path))]
	if origin != nil && origin.Repo == "" {
		if local := b.sources[walk.RealPath(filepath.Join(b.dir, origin.Path+origin.ConfiguredIn))]; local != nil {
			from = local
		}
	}
	if from == nil {
		from = &source{name: b.path}
	}
	t := newTracer(b, from, text, r.GetKind(), r.GetName())
	stream := input.Bytes(from.name, text)
	stream.Rendered = &input.Rendering{Index: t.base.index, Line: t.line, Trace: t.trace}
	return stream, nil
}

// askForOrigins has kustomize annotate each object with its file. There is no option for that but the file's own.
func (b *build) askForOrigins(data []byte) []byte {
	docs, err := tree.ParseAll(data)
	if err != nil || len(docs) == 0 || len(docs[0].Root.Entries()) == 0 {
		return data
	}
	asked := docs[0].Root.Get("buildMetadata").Strings()
	b.keepsOrigins = slices.Contains(asked, types.OriginAnnotations)
	if b.keepsOrigins {
		return data
	}
	settings, _ := docs[0].Root.Value().(map[string]any)
	settings["buildMetadata"] = append(asked, types.OriginAnnotations)
	if changed, err := json.Marshal(settings); err == nil {
		return changed
	}
	return data
}
