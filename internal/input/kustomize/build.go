package kustomize

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options allow what kubectl kustomize would not do offline and by default.
type Options struct {
	FetchRemote bool // download remote bases and files
	OutsideRoot bool // load files from outside a kustomization's directory
}

// Built is the result of a build.
type Built struct {
	Streams []input.Stream // one for each object; after a failure, one that says why
	Read    []string       // the real paths of the files that went into it; none after a failure
}

// Build builds the kustomization in a file. It runs no plugin and no Helm.
func Build(path string, options Options) Built {
	b := &build{FileSystem: filesys.MakeFsOnDisk(), options: options, path: path, dir: walk.RealPath(filepath.Dir(path)), sources: map[string]*source{}}
	streams, err := b.run()
	if b.refused != nil {
		err = b.refused
	} else if err != nil {
		err = errors.New("kustomize: " + withoutValues(strings.ReplaceAll(err.Error(), b.dir, filepath.Dir(path))))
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
	path, dir string // of the kustomization as it was given; its real directory

	read         []string
	sources      map[string]*source
	patches      []appliedPatch // the last to apply comes first
	started      bool
	keepsOrigins bool  // the kustomization itself asks for them
	refused      error // kustomize wraps or swallows the errors of ReadFile
}

func (b *build) run() (streams []input.Stream, err error) {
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

// ReadFile is called for every file of the build.
func (b *build) ReadFile(path string) ([]byte, error) {
	data, err := b.FileSystem.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if b.sources[path] == nil {
		if err := b.admit(path, data); err != nil {
			b.refused = err
			return nil, err
		}
	}
	if !b.started && IsFile(path) {
		b.started = true
		return b.askForOrigins(data), nil
	}
	return data, nil
}

func (b *build) admit(path string, data []byte) error {
	name := path
	if relative, err := filepath.Rel(b.dir, path); err == nil {
		if name = filepath.Join(filepath.Dir(b.path), relative); walk.RealPath(name) != path {
			name = path // Under a link, .. is not where the name suggests.
		}
	}
	s := newSource(name, data)
	k := &Kustomization{}
	for _, doc := range s.documents {
		if doc.Class == manifest.Malformed && doc.Err.Limit {
			return fmt.Errorf("%s:%d: %s", name, doc.Err.Line, doc.Err.Cause)
		}
		k.AddPlugin(doc.Root)
	}
	if IsFile(path) {
		own, err := Parse(data)
		if err != nil && !errors.Is(err, ErrOther) {
			return fmt.Errorf("%s: %w", name, err)
		} else if err == nil {
			k = own
		}
	}
	if remote := k.Remote(); remote != "" && !b.options.FetchRemote {
		return fmt.Errorf("%s refers to %s, which is remote; pass --fetch-remote to download it", name, withoutCredentials(remote))
	}
	for _, patch := range slices.Backward(k.Patches) {
		applied := appliedPatch{Patch: patch, file: walk.RealPath(filepath.Join(filepath.Dir(path), patch.Path))}
		if patch.Text != nil {
			applied.inline = newSource(name, patch.Text)
			if i := slices.IndexFunc(applied.inline.documents, func(d document) bool { return d.Err != nil && d.Err.Limit }); i >= 0 {
				return fmt.Errorf("%s: %w", name, applied.inline.documents[i].Err)
			}
		}
		b.patches = append(b.patches, applied)
	}
	b.sources[path], b.read = s, append(b.read, path)
	return nil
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
