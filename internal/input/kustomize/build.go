package kustomize

import (
	"bytes"
	"context"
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
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options hold for all the builds of a run. The zero value, with Files, allows what kubectl kustomize does offline.
type Options struct {
	Files       *rendered.Files
	FetchRemote bool // download remote bases and files
	OutsideRoot bool // load files from outside a kustomization's directory

	// Inflate renders an entry of the helmCharts of a kustomization, which lies in dir.
	Inflate func(ctx context.Context, kustomization *rendered.Object, entry *tree.Node, dir string) *rendered.Result
}

// Request is one build.
type Request struct {
	Dir  string         // real, or in Copies
	Home rendered.Place // where to report what has no better place
	Name string         // by which findings say where an object was rendered from

	// Without a kustomization in Dir, one is made of these files and directories, or of these objects.
	Resources []string
	Objects   []*rendered.Object

	Overlay *Overlay

	// Copies is a tree that exists only for the build: from each of its files to the real one that it stands for.
	Copies map[string]string
}

// Kustomize keeps the schema by which it merges in a global. Builds share it for as long as none sets its own,
// and none may use the network, which is allowed for one build at a time.
var (
	shared   sync.RWMutex
	prepared bool
)

// Prepare makes it safe to run builds side by side. Kustomize would otherwise read its schema in one while another looks into it.
func Prepare() {
	shared.Lock()
	defer shared.Unlock()
	openapi.Schema()
	prepared = true
}

// Build builds a kustomization. It runs no plugin.
func Build(ctx context.Context, request Request, options Options) *rendered.Result {
	if !options.FetchRemote {
		if result, done := buildBesideOthers(ctx, request, options); done {
			return result
		}
	}
	shared.Lock()
	defer shared.Unlock()
	b := newBuild(ctx, request, options)
	b.alone = true
	defer func() {
		if b.setsSchema {
			openapi.ResetOpenAPI()
			openapi.Schema()
		}
	}()
	result := b.result()
	if b.setsSchema { // No earlier build's schema may be in this one.
		openapi.ResetOpenAPI()
		again := newBuild(ctx, request, options)
		again.alone = true
		result = again.result()
	}
	return result
}

func buildBesideOthers(ctx context.Context, request Request, options Options) (result *rendered.Result, done bool) {
	shared.RLock()
	defer shared.RUnlock()
	if !prepared {
		return nil, false
	}
	b := newBuild(ctx, request, options)
	result = b.result()
	return result, !b.setsSchema
}

// build is the disk as kustomize sees it. It notes what is read, and refuses what must not be.
type build struct {
	filesys.FileSystem
	Request
	options Options
	ctx     context.Context // Kustomize passes none to its disk.
	alone   bool
	within  fence.Fence // that of the run, and the bases that were admitted

	out       rendered.Result
	files     map[string][]*rendered.Object // the documents of each file, by the path that kustomize knows
	made      map[string][]byte             // files that are not on the disk
	settings  []setting                     // the outermost first
	patches   []patch                       // the last to apply first
	marks     []*rendered.Object            // the documents that the marks on resources stand for
	resources map[string]int                // how often each path is named as one, and yet to be read
	reads     map[string]int
	bases     map[*rendered.Object]*rendered.Object // of the objects that were built

	kustomizations map[string]bool   // by real path, which need not have the name of one
	broken         *rendered.Failure // the last file that was missing, which explains a failure if one follows
	unreadable     *rendered.File    // a kustomization that kustomize cannot decode

	started, setsSchema bool
	refused             *rendered.Failure // kustomize wraps or swallows the errors of ReadFile
}

func newBuild(ctx context.Context, request Request, options Options) *build {
	return &build{
		FileSystem: filesys.MakeFsOnDisk(), Request: request, options: options, ctx: ctx, within: options.Files.Fence,
		files: map[string][]*rendered.Object{}, made: map[string][]byte{}, reads: map[string]int{}, kustomizations: map[string]bool{},
		resources: map[string]int{},
		bases:     map[*rendered.Object]*rendered.Object{},
	}
}

func (b *build) result() *rendered.Result {
	err := b.run()
	if b.refused == nil && err == nil {
		b.out.Patches = b.matches()
		return &b.out
	}
	failure := b.withoutMisplacedLiterals(b.explain(err))
	failure.Origin = b.Home.File
	return &rendered.Result{Failures: []rendered.Failure{failure}, Read: b.out.Read}
}

func (b *build) run() (err error) {
	defer func() {
		if recover() != nil { // The library panics on some malformed patches.
			err = errors.New("it crashed on this input; look for a malformed patch or list")
		}
	}()
	if b.options.FetchRemote {
		mayDownload.Store(true)
		defer mayDownload.Store(false)
	}
	settings := krusty.MakeDefaultOptions()
	if b.options.OutsideRoot {
		settings.LoadRestrictions = types.LoadRestrictionsNone
	}
	b.makeKustomization()
	resources, err := krusty.MakeKustomizer(settings).Run(b, b.Dir)
	if err != nil {
		return err
	}
	for _, r := range resources.Resources() {
		o, err := b.object(r)
		if err != nil {
			return err
		}
		b.out.Objects = append(b.out.Objects, o)
	}
	return nil
}

// makeKustomization stands in for one that the directory lacks.
func (b *build) makeKustomization() {
	resources := slices.Clone(b.Resources)
	if b.Objects != nil {
		resources = append(resources, b.makeFile(b.Dir, b.Objects))
	}
	if resources != nil {
		b.made[filepath.Join(b.Dir, names()[0])] = encode(map[string][]string{"resources": resources})
	}
}

// makeFile puts objects where a kustomization in dir can name them, and returns that name.
func (b *build) makeFile(dir string, objects []*rendered.Object) string {
	var text bytes.Buffer
	for _, o := range objects {
		text.WriteString("---\n")
		text.Write(b.marked(o.Text, []*rendered.Object{o}))
	}
	name := fmt.Sprintf(".rendered-%d.yaml", len(b.made))
	b.made[filepath.Join(dir, name)], b.files[filepath.Join(dir, name)] = text.Bytes(), objects
	return name
}

func (b *build) object(r *resource.Resource) (*rendered.Object, error) {
	base := b.unmark(r)
	if err := b.Overlay.addMetadata(r); err != nil {
		return nil, err
	}
	text, err := r.AsYAML()
	if err != nil {
		return nil, fmt.Errorf("%s %s cannot be written as JSON; quote the keys that are not strings", r.GetKind(), r.GetName())
	}
	o := rendered.New(text)
	o.APIVersion, o.Kind, o.Namespace, o.Name = r.GetApiVersion(), r.GetKind(), r.GetNamespace(), r.GetName()
	newTracer(b, o, base)
	return o, nil
}
