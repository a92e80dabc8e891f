package check

import (
	"bytes"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// source is what is judged once, for all the renderings that have it: a file, one rendered object, or what went wrong in
// one rendering. So a base that a hundred overlays leave as it is counts as one object.
type source struct {
	object.Role
	file     *object.File
	rendered *object.Object

	renderings   []*object.Rendering
	twins        []*object.Object // for a rendered object: the equal one that each of the renderings has
	environments []string

	order    int  // among the sources
	isBeside bool // it is not judged, and only bears on others
	isLive   bool // it is in the cluster already, and not in the input

	// For a file, these look at all of it. Few files are ever asked.
	isForeign, holdsObject func() bool
}

// sameObject is equal for rendered objects that get the same findings at the same places.
type sameObject struct {
	home     object.Position
	releases finding.Releases
	text     uint64
	isBeside bool
}

// sourceList gathers the sources of deployments, in the order of their input.
type sourceList struct {
	all      []*source
	byFile   map[*object.File]*source
	byObject map[sameObject]*source
	seed     maphash.Seed
}

// sourcesOf lists the sources of a deployment, and then those of what is beside it in the cluster, which may be nil.
func sourcesOf(d, live *object.Deployment) []*source {
	l := sourceList{byFile: make(map[*object.File]*source, len(d.Renderings)), byObject: map[sameObject]*source{}, seed: maphash.MakeSeed()}
	for _, r := range d.Renderings {
		l.add(d, r, false)
	}
	for i := 0; live != nil && i < len(live.Renderings); i++ {
		l.add(live, live.Renderings[i], true)
	}
	for _, s := range l.all {
		s.environments = object.EnvironmentNames(s.renderings)
	}
	return l.all
}

func (l *sourceList) add(d *object.Deployment, r *object.Rendering, isLive bool) {
	if len(r.Failures)+len(r.Faults) > 0 && r.Scope != object.ReportNone && !isLive {
		l.put(&source{renderings: []*object.Rendering{r}})
	}
	for _, file := range r.Files {
		isBeside := isLive || !d.Reports(r, file.Path)
		s := l.byFile[file]
		if s == nil || s.isBeside != isBeside {
			s = l.put(&source{Role: r.Role, file: file, isBeside: isBeside, isLive: isLive})
			l.byFile[file] = s
		}
		s.renderings = append(s.renderings, r)
	}
	for _, o := range r.Objects {
		key := sameObject{o.Home.Position(), o.Releases, maphash.Bytes(l.seed, o.Text()), isLive || !d.Reports(r, o.Home.Path)}
		s := l.byObject[key]
		if s == nil {
			s = l.put(&source{Role: object.Role{Unfinished: r.Role.Unfinished}, rendered: o, isBeside: key.isBeside, isLive: isLive})
			l.byObject[key] = s
		}
		s.renderings, s.twins = append(s.renderings, r), append(s.twins, o)
	}
}

func (l *sourceList) put(s *source) *source {
	s.order, l.all = len(l.all), append(l.all, s)
	return s
}

// prepareQuestions is called before any worker sees a file.
func (s *source) prepareQuestions() {
	text := func() *bytes.Reader { return bytes.NewReader(s.file.Data) }
	s.isForeign = sync.OnceValue(func() bool { return s.mayBeAnything() && manifest.IsForeign(s.file.Name, text()) })
	s.holdsObject = sync.OnceValue(func() bool { return manifest.HoldsObject(s.file.Name, text()) })
}

// mayBeAnything reports whether nothing says that the source is meant for a cluster.
func (s *source) mayBeAnything() bool { return s.Walked && !s.Patch }

func (s *source) hasUnknowns() bool {
	return s.Unfinished || s.rendered != nil && s.rendered.HasUnknowns
}

// isWhole reports whether the objects have all that they will be deployed with, apart from the values of variables.
func (s *source) isWhole() bool {
	return !s.Patch && !s.Unfinished && (s.rendered == nil || !s.rendered.Incomplete)
}

// toleratesRepeatedKeys reports whether the object comes from a chart that nothing is known to pass through kustomize.
func (s *source) toleratesRepeatedKeys() bool {
	isStrict := func(r *object.Rendering) bool { return len(r.Charts) == 0 || r.By != nil && r.By.Kind == "HelmRelease" }
	return s.rendered != nil && !slices.ContainsFunc(s.renderings, isStrict)
}

// instancesOf lists one of the source's objects as each rendering has it.
func (s *source) instancesOf(o *object.Object) []object.Instance {
	instances := make([]object.Instance, len(s.renderings))
	for i, r := range s.renderings {
		instances[i] = (object.Instance{Object: o, In: r})
		if s.rendered != nil {
			instances[i].Object = s.twins[i]
		}
	}
	return instances
}

// countFiles counts each file from which something is judged.
func countFiles(sources []*source) int {
	names := make([]string, 0, len(sources))
	for _, s := range sources {
		switch {
		case s.isBeside:
		case s.file != nil:
			names = append(names, s.file.Name)
		case s.rendered != nil:
			names = append(names, s.rendered.Home.File)
		default:
			for _, f := range s.renderings[0].Failures {
				if f.Cause == object.Broken || f.Cause == object.Limit {
					names = append(names, f.Place.File)
				}
			}
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names))
}
