package check

import (
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// written is what findings hide of the place that they are about, and what ignores and traces go by.
type written struct {
	namespace, name string
	path            fieldpath.Path
}

// locate gives the newest finding its path and takes out all that is secret.
// Every finding about a part of an object passes through here, once it is worded.
func (o *outcome) locate(root, at *tree.Node, path fieldpath.Path, mayBeSecret bool) {
	last := len(o.findings) - 1
	f := &o.findings[last]
	if mayBeSecret {
		if o.written == nil {
			o.written = map[int]written{}
		}
		metadata := root.Get("metadata")
		o.written[last] = written{metadata.Get("namespace").Str(), metadata.Get("name").Str(), path}
		path = secret.Path(root, at, path)
		for _, text := range []*string{&f.Message, &f.Help, &f.Gist, &f.Code} {
			*text = secret.Conceal(*text, at)
		}
	}
	f.Path, f.Field = path.Plain(), path.String()
}

// reveal puts back into a finding what was written, until the function that it returns is called.
func (w written) reveal(f *finding.Finding) (hide func()) {
	shown := *f
	f.Namespace, f.Name, f.Path, f.Field = w.namespace, w.name, w.path.Plain(), w.path.String()
	return func() { f.Namespace, f.Name, f.Path, f.Field = shown.Namespace, shown.Name, shown.Path, shown.Field }
}
