package object

import (
	"path"
	"slices"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Gaps is where a deployment may have objects that were not rendered or parsed.
type Gaps struct {
	renderings, files map[string]bool // by name
	hasUnreadable     bool
}

// Gaps parses the deployment's files.
func (d *Deployment) Gaps() Gaps {
	d.parseFiles()
	g := Gaps{renderings: map[string]bool{}, files: map[string]bool{}}
	for _, r := range d.Renderings {
		if r.HasGaps || r.Role.Unfinished {
			g.renderings[r.Name] = true
		}
		for _, file := range r.Files {
			g.files[file.Name] = g.files[file.Name] || slices.ContainsFunc(file.Objects(), (*Object).isUnreadable)
			g.hasUnreadable = g.hasUnreadable || g.files[file.Name]
		}
	}
	return g
}

func (o *Object) isUnreadable() bool {
	if o.purpose != notForServer {
		return false
	}
	class := o.Entry().Class
	return class == manifest.Malformed || class == manifest.Template || class == manifest.Untyped
}

// MayHide reports whether an instance of another deployment, which this one seems to lack, may lie in a gap:
// its file, or one that it may have moved to, does not parse here, or its rendering or one that leads to that has failed.
func (g Gaps) MayHide(i Instance) bool {
	isUnreadable, isHere := g.files[i.Home.File]
	mayHaveMoved := !isHere && !i.IsRendered() && g.hasUnreadable
	if isUnreadable || mayHaveMoved {
		return true
	}
	for r := i.In; r != nil; r = r.Parent {
		if r.By != nil && g.files[r.By.Home.File] {
			return true
		}
		for name := r.Name; name != path.Dir(name); name = path.Dir(name) { // A name starts with that of its entry point.
			if g.renderings[name] {
				return true
			}
		}
	}
	return false
}
