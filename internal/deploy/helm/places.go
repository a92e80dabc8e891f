package helm

import (
	"path/filepath"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// home is where a fault of the whole chart is reported.
func (r *renderer) home() object.Place {
	switch {
	case r.InCache && r.By != nil:
		return r.By.Home
	case r.options.Files.IsFile(r.Chart):
		return r.options.Files.Start(r.Chart)
	}
	return r.options.Files.Start(filepath.Join(r.Chart, ChartFile))
}

// placeOf is where a node of the request was written. Without a node it is where the Helm release is asked for.
func (r *renderer) placeOf(of *object.Object, n *tree.Node) object.Place {
	switch {
	case of != nil:
		return of.At(n)
	case r.By != nil:
		return r.By.Home
	}
	return r.home()
}

// placeOfValues is that of the strongest values that were given for the Helm release.
func (r *renderer) placeOfValues() object.Place {
	if len(r.given) == 0 {
		return r.placeOf(nil, nil)
	}
	strongest := r.given[len(r.given)-1]
	return r.placeOf(strongest.of, strongest.node).Near()
}

// start is the first line of a file of a part, or what takes the blame for that part.
func (r *renderer) start(p *part, name string) object.Place {
	if p.standIn != nil {
		return *p.standIn
	}
	return p.start(r.options.Files, name)
}

// document is the first document of a file of a part, or nil if there is no such file that the user can edit.
func (r *renderer) document(p *part, name string) *object.Object {
	if _, has := p.file(name); !has || p.standIn != nil || p.archive != "" {
		return nil
	}
	content, err := r.options.Files.Read(filepath.Join(p.dir, name))
	if err != nil {
		return nil
	}
	return r.options.Files.Open(content).First()
}
