package kustomize

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/internal/base/walk"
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
	Inputs []check.Input // one for each object; after a failure, one that says why
	Read   []string      // the real paths of the files that went into it; none after a failure
}

// Build builds the kustomization in a file. It runs no plugin and no Helm.
func Build(path string, options Options) Built {
	b := &build{FileSystem: filesys.MakeFsOnDisk(), options: options, path: path, dir: walk.RealPath(filepath.Dir(path)), sources: map[string]*source{}}
	inputs, err := b.run()
	if b.refused != nil {
		err = b.refused
	} else if err != nil {
		err = errors.New("kustomize: " + withoutValues(strings.ReplaceAll(err.Error(), b.dir, filepath.Dir(path))))
	}
	if err != nil {
		return Built{Inputs: []check.Input{{Name: path, Rendered: &check.Rendering{Err: err}}}}
	}
	return Built{Inputs: inputs, Read: b.read}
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

func (b *build) run() (inputs []check.Input, err error) {
	defer func() {
		if recover() != nil { // The library panics on some malformed patches.
			err = errors.New("it crashed on this input; look for a malformed patch or list")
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
		input, err := b.input(r)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

func (b *build) input(r *resource.Resource) (check.Input, error) {
	origin, err := r.GetOrigin()
	if err == nil && !b.keepsOrigins {
		err = r.SetOrigin(nil)
	}
	if err != nil {
		return check.Input{}, err
	}
	text, err := r.AsYAML()
	if err != nil {
		return check.Input{}, fmt.Errorf("%s %s cannot be written as JSON; quote the keys that are not strings", r.GetKind(), r.GetName())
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
	input := check.Bytes(from.name, text)
	input.Rendered = &check.Rendering{Index: t.base.index, Line: t.line, Trace: t.trace}
	return input, nil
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
	if b.keepsOrigins = slices.Contains(asked, types.OriginAnnotations); b.keepsOrigins {
		return data
	}
	settings, _ := docs[0].Root.Value().(map[string]any)
	settings["buildMetadata"] = append(asked, types.OriginAnnotations)
	if changed, err := json.Marshal(settings); err == nil {
		return changed
	}
	return data
}

func withoutCredentials(reference string) string {
	reference, _, _ = strings.Cut(reference, "?")
	if address, err := url.Parse(strings.TrimPrefix(reference, "git::")); err == nil && address.User != nil {
		address.User = nil
		return address.String()
	}
	return reference
}

// withoutValues cuts what kustomize quotes of its input, which may be a Secret: whole patches, literals and objects.
func withoutValues(message string) string {
	for _, quoted := range []struct{ pattern, with string }{
		{"(?s)`.*`", "…"},
		{`(?s)\[patch: ".*"\]`, "[an inline patch]"},
		{`(?s)literal sources? .*`, "a literal is not KEY=VALUE, or repeats a key"},
		{`(?s)(env source files: \[[^\]]*\]).*(utf8|valid key).*`, "$1: a line is not KEY=VALUE in UTF-8"},
		{`(?s)(map\[|\{|\n|\\n|node contents|in object|with value|value: |testing value).*`, "…"},
		// It tries each resource as a file and then as a directory, and reports both.
		{`accumulation err='accumulating resources from '[^']*': ('[^']*' must resolve to a file|read [^']* is a directory)': `, ""},
		{`': must build at directory: .*`, ""},
		{`accumulating (resources|components): |accumulation err='|recursed accumulation of path '[^']*': `, ""},
		{`evalsymlink failure on '([^']*)' : lstat [^:]*`, "$1"},
	} {
		message = regexp.MustCompile(quoted.pattern).ReplaceAllString(message, quoted.with)
	}
	if strings.Contains(message, "--enable-helm") {
		return "it uses helmCharts; pipe in the output of kustomize build --enable-helm"
	}
	if strings.Contains(message, "is not in or below") {
		message += "; pass --load-outside-root if your builds allow that"
	}
	return message
}
