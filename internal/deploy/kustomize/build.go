package kustomize

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// Options hold for all the builds of a run.
type Options struct {
	Remote *remote.Store // has the remote bases and files

	// FindChart and RenderChart serve a kustomization's helmCharts.
	FindChart   func(context.Context, remote.Chart, object.Place) (string, *object.Failure)
	RenderChart func(context.Context, helm.Request) object.Output
}

// Request is one build.
type Request struct {
	Files *object.Loader
	Dir   string       // a path of Files
	Home  object.Place // where to report what has no better place. Findings say that an object was rendered from its file.

	OutsideRoot Permission // to load files from outside a kustomization's own directory
	Helm        Permission // to render helmCharts
	FromGit     bool       // a controller builds it from a commit, where no script can have made a file first
	Rewrites    bool       // the controller reads the top kustomization leniently, and writes it out again

	// Absent explains why a path does not exist in Files, or returns nil. It may be nil.
	Absent func(path string, place object.Place) *object.Failure

	// Without a kustomization in Dir, one is made of these files and directories, or of these objects.
	Resources []string
	Objects   []*object.Object

	Overlay *Overlay
}

// Key is equal for requests without Objects that give the same output.
func (r Request) Key() string {
	return fmt.Sprintf("%p %s %v %v %v %t %t %q %s",
		r.Files, r.Dir, r.Home.Position(), r.OutsideRoot, r.Helm, r.FromGit, r.Rewrites, r.Resources, encode(r.Overlay))
}

// Build builds a kustomization as kustomize build does. It runs no plugin and no program, and downloads only through
// options.Remote. A reference that cannot be followed is a failure in the output, and the rest is still built.
func Build(ctx context.Context, request Request, options Options) object.Output {
	if output, done := buildBesideOthers(ctx, request, options); done {
		return output
	}
	defer ownSchema()()
	output, _ := buildWithRetry(ctx, request, options, true)
	return output
}

func buildBesideOthers(ctx context.Context, request Request, options Options) (output object.Output, done bool) {
	defer shareSchema()()
	output, setsSchema := buildWithRetry(ctx, request, options, false)
	return output, !setsSchema
}

// buildWithRetry tries again without the settings that a gap may have left with nothing to apply to.
func buildWithRetry(ctx context.Context, request Request, options Options, alone bool) (output object.Output, setsSchema bool) {
	const mostAttempts = 20
	var leniency *leniency
	needsSchemas := false
	for attempt := 1; ; attempt++ {
		b := newBuild(ctx, request, options)
		b.alone, b.leniency, b.needsSchemas = alone, leniency, needsSchemas
		err := b.run()
		if err != nil && b.schemas != nil && b.stopped == nil {
			needsSchemas = true
			continue
		}
		if err == nil || len(b.gaps) == 0 || b.stopped != nil || attempt >= mostAttempts {
			return b.output(err), b.setsSchema
		}
		if leniency = leniency.after(err); leniency == nil {
			return b.output(err), b.setsSchema
		}
	}
}

// build is one run of kustomize. It is also the disk as kustomize sees it: see disk.go.
type build struct {
	filesys.FileSystem // an empty one, for the methods that a build does not call
	Request
	options  Options
	ctx      context.Context // Kustomize passes none to its disk.
	alone    bool            // no other build is running
	depth    int             // of builds within builds, as for a directory of transformers
	leniency *leniency       // nil in the first attempt

	objects []*object.Object
	charts  []*object.Chart
	read    []string
	reads   map[string]int
	made    map[string][]byte // the files that only this build has

	schemas      []schemaBlock // of CRDs, which kustomize has not been given
	needsSchemas bool
	scratch      []byte

	// What tracing needs.
	documents map[string][]*object.Object       // of each file, by the path that kustomize knows
	settings  []setting                         // the outermost first
	patches   []patch                           // the last to apply first
	marks     []*object.Object                  // the documents that the marks on resources stand for
	resources map[string]int                    // how often each path is named as a resource, and yet to be read
	bases     map[*object.Object]*object.Object // of the objects that were built

	kustomizations map[string]bool // by path, which need not have the name of a kustomization
	undecodable    *object.File    // a kustomization that kustomize cannot decode

	gaps       []object.Failure // the references that were left out
	faults     []object.Fault
	incomplete bool            // one of them could have changed any object
	stopped    *object.Failure // why the disk refused a read; kustomize wraps or swallows that error

	started, setsSchema bool
}

func newBuild(ctx context.Context, request Request, options Options) *build {
	return &build{
		FileSystem: filesys.MakeEmptyDirInMemory(), Request: request, options: options, ctx: ctx,
		documents: map[string][]*object.Object{}, made: map[string][]byte{}, reads: map[string]int{}, resources: map[string]int{},
		kustomizations: map[string]bool{}, bases: map[*object.Object]*object.Object{},
	}
}

func (b *build) output(err error) object.Output {
	b.scratch = nil // The objects keep the build, for tracing.
	out := object.Output{Failures: slices.Clone(b.gaps), Faults: b.faults, Read: b.read, Charts: b.charts}
	if err == nil && b.stopped == nil {
		out.Objects, out.Patches, out.Read = b.objects, b.matches(), b.withoutIdlePatches()
	} else if failure, isCertain := b.explain(err); isCertain || len(b.gaps) == 0 {
		out.Failures = append(out.Failures, failure)
	}
	for i := range out.Failures {
		out.Failures[i] = b.withoutMisplacedLiterals(out.Failures[i])
		out.Failures[i].Origin = b.Home.File
	}
	return out
}

func (b *build) run() (err error) {
	defer func() {
		if recover() != nil { // The library panics on some malformed patches.
			err = errors.New("it crashed on this input; look for a malformed patch or list")
		}
	}()
	settings := krusty.MakeDefaultOptions()
	settings.Reorder = krusty.ReorderOptionUnspecified     // The command's default order.
	settings.LoadRestrictions = types.LoadRestrictionsNone // The build has vetted each reference.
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
		b.objects = append(b.objects, o)
	}
	return nil
}

// makeKustomization stands in for a kustomization that the directory lacks.
func (b *build) makeKustomization() {
	resources := slices.Clone(b.Resources)
	if b.Objects != nil {
		resources = append(resources, b.makeResource(b.Dir, b.Objects))
	}
	if resources != nil {
		b.made[filepath.Join(b.Dir, fileNames[0])] = encode(map[string][]string{"resources": resources})
	}
}

// makeResource puts objects where a kustomization in dir can name them, and returns that name.
func (b *build) makeResource(dir string, objects []*object.Object) string {
	var text []byte
	for _, o := range objects {
		own := o
		if len(o.Text()) != len(o.Chunk().Text) { // It is an item of a List, and its positions are those of the List.
			own = o.Rewritten(o.Text())
		}
		first := len(b.marks)
		text = append(append(text, "\n---\n"...), b.marked(own.Text(), []*object.Object{own})...)
		if len(b.marks) > first {
			b.marks[first] = o
		}
	}
	name := b.makeFile(dir, "rendered.yaml", text)
	b.documents[filepath.Join(dir, name)] = objects
	return name
}

// makeFile puts a file where a kustomization in dir can name it, and returns that name, which ends in base.
func (b *build) makeFile(dir, base string, data []byte) string {
	name := filepath.Join(fmt.Sprintf(".made-%d", len(b.made)), base)
	b.made[filepath.Join(dir, name)] = data
	return name
}

func (b *build) object(r *resource.Resource) (*object.Object, error) {
	base := b.unmark(r)
	if err := b.Overlay.addMetadata(r); err != nil {
		return nil, err
	}
	text, err := b.textOf(r)
	if err != nil {
		return nil, fmt.Errorf("%s %s cannot be written as JSON; quote the keys that are not strings", r.GetKind(), r.GetName())
	}
	text, isWhole := b.withSchemas(text)
	if !isWhole {
		return nil, errors.New("it has moved the schema of a CRD")
	}
	o := object.New(finding.Ref{APIVersion: r.GetApiVersion(), Kind: r.GetKind(), Namespace: r.GetNamespace(), Name: r.GetName()}, text)
	if strings.ContainsFunc(o.Kind+o.Namespace+o.Name, unicode.IsSpace) {
		o = o.Rewritten(text) // A wrong indent may have moved a Secret's value into a name, which parsing hides.
	}
	b.trace(o, base)
	o.Incomplete = o.Incomplete || b.incomplete
	return o, nil
}
