package site

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/pairs"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// project is a Project with its place in the site.
type project struct {
	Project
	id       string
	labels   []string
	kinds    []*kind // by group and name, the best version first
	families []*family

	frame string // the address of what all its pages load
	side  pieces
}

func (p *project) dir() string { return p.id + "/" }

func (p *project) newest() int { return len(p.labels) - 1 }

// family is one kind in all its API versions, which are compared and rated together.
type family struct {
	*project
	kinds []*kind

	// An era is a run of releases in which none of them changed. Its last release stands for it.
	eras []pairs.Span
	docs []*openapi.Document // for each era, with the family alone

	changelog   []*logEntry // by release; nil where it changed nothing
	comparisons string      // the address of them
}

// kind is one API version of a kind, which has a page.
type kind struct {
	*openapi.Kind // as the last release that has it does
	family        *family
	in            []*openapi.Kind // by release; nil where that lacks it
	last          int
	dir           string

	changed, breaking []pairs.Block
}

// link is the address of its page, from the root of the site.
func (k *kind) link() string { return linkTo(k.dir) }

// linkTo names the file, since a directory does not open its page from file://.
func linkTo(dir string) string { return "/" + dir + "index.html" }

func (k *kind) dataName() string {
	_, within, _ := strings.Cut(strings.TrimSuffix(k.dir, "/"), "/")
	return k.family.id + "/" + refdoc.SafeName(strings.ReplaceAll(within, "/", "-"))
}

// spans are the runs of releases that have it.
func (k *kind) spans() []pairs.Span {
	return k.spansWhere(func(*openapi.Kind) bool { return true })
}

// spansWhere are the runs of releases that have it, and in which it passes a test.
func (k *kind) spansWhere(test func(*openapi.Kind) bool) []pairs.Span {
	passes := func(release int) bool { return k.in[release] != nil && test(k.in[release]) }
	runs := pairs.Runs(len(k.in), func(i int) bool { return passes(i) != passes(i-1) })
	return slices.DeleteFunc(runs, func(run pairs.Span) bool { return !passes(run.First) })
}

// isIn reports whether an era has it.
func (k *kind) isIn(era int) bool { return k.in[k.family.eras[era].First] != nil }

// idOf makes a project's name into an address: My Operator (EU) becomes my-operator-eu.
func idOf(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' })
	return refdoc.SafeName(cmp.Or(strings.Join(words, "-"), name))
}

// plan lists every kind that any release has.
func plan(projects []Project) (planned []*project) {
	taken := map[string]bool{"index.html": true, "sitemap.xml": true}
	for _, given := range projects {
		p := &project{Project: given, id: idOf(given.Name)}
		for i := 2; taken[p.id]; i++ {
			p.id, p.Name = idOf(given.Name)+"-"+strconv.Itoa(i), given.Name+" ("+strconv.Itoa(i)+")"
		}
		taken[p.id] = true
		p.listKinds()
		planned = append(planned, p)
	}
	return planned
}

func (p *project) listKinds() {
	byName := map[[2]string]*kind{}
	for i, snapshot := range p.Series {
		p.labels = append(p.labels, snapshot.Label)
		for k := range snapshot.Spec.Kinds() {
			name := [2]string{k.APIVersion(), k.Name()}
			if byName[name] == nil {
				byName[name] = &kind{in: make([]*openapi.Kind, len(p.Series))}
			}
			byName[name].Kind, byName[name].in[i], byName[name].last = k, k, i
		}
	}
	p.kinds = slices.SortedFunc(maps.Values(byName), func(a, b *kind) int { return refdoc.CompareKinds(a.Kind, b.Kind) })
	taken := map[string]bool{} // Some file systems take no notice of case.
	for i, k := range p.kinds {
		if i == 0 || k.Group() != p.kinds[i-1].Group() || k.Name() != p.kinds[i-1].Name() {
			p.families = append(p.families, &family{project: p})
		}
		k.family = p.families[len(p.families)-1]
		k.family.kinds = append(k.family.kinds, k)
		name := k.Name()
		if !plainName.MatchString(name) {
			name = refdoc.SafeName(name)
		}
		k.dir = p.dir() + refdoc.SafeName(refdoc.GroupName(k.Group())) + "/" + refdoc.SafeName(k.Version()) + "/" + name
		for taken[strings.ToLower(k.dir)] {
			k.dir += "_"
		}
		taken[strings.ToLower(k.dir)] = true
		k.dir += "/"
	}
}

var plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,99}$`)

// versionsIn lists those of the family that a release has, the best first.
func (f *family) versionsIn(release int) []*kind {
	return slices.DeleteFunc(slices.Clone(f.kinds), func(k *kind) bool { return k.in[release] == nil })
}

func (f *family) findEras() {
	kindsIn := func(release int) (kinds []*openapi.Kind) {
		for _, k := range f.versionsIn(release) {
			kinds = append(kinds, k.in[release])
		}
		slices.SortFunc(kinds, func(a, b *openapi.Kind) int { return strings.Compare(a.Version(), b.Version()) })
		return kinds
	}
	f.eras = pairs.Runs(len(f.Series), func(i int) bool {
		before, after := kindsIn(i-1), kindsIn(i)
		// A built-in kind has more to it than its schema, and a release that was pulled has text.
		alike := func(a, b *openapi.Kind) bool { return b.Custom() && operators.FactsOnly(a) == operators.FactsOnly(b) }
		return !slices.EqualFunc(before, after, alike) || len(diff.Documents(pairs.DocumentOf(before), pairs.DocumentOf(after))) > 0
	})
	for _, era := range f.eras {
		f.docs = append(f.docs, pairs.DocumentOf(kindsIn(era.End-1)))
	}
}

// releasesOf turns a span of eras into one of releases.
func (f *family) releasesOf(eras pairs.Span) pairs.Span {
	return pairs.Span{First: f.eras[eras.First].First, End: f.eras[eras.End-1].End}
}
