package object

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/render"
)

// Deploys reports whether the user has asked about an instance, and it is a whole object that something would deploy.
func (d *Deployment) Deploys(i Instance) bool {
	return !i.In.Role.Unfinished && d.Reports(i.In, i.Home.Path)
}

// Located names an instance, with the namespace that its deployer puts it in.
func (p Pairing) Located(i Instance) render.Located {
	located := render.Located{Ref: i.Ref, File: i.Home.File, Line: max(i.Home.Line, 1)}
	if isBuiltIn, isNamespaced := p.BuiltIn(i.APIVersion, i.Kind); isNamespaced || !isBuiltIn && !strings.HasPrefix(i.Kind, "Cluster") {
		located.Namespace = cmp.Or(i.Namespace, i.In.Namespace)
	}
	return located
}

// comparison gathers the changes by environment.
type comparison struct {
	Pairing
	byName map[string]*render.EnvironmentDiff
	seen   map[sameChange]bool
}

// sameChange is equal where several renderings of an environment have one object.
type sameChange struct {
	environment string
	render.Located
	what string
}

// Compare says what changes from one deployment to another, in each environment that is not a test's.
// An object that may be in a gap of the other side is left out.
func (p Pairing) Compare(before, after *Deployment, withTests bool) *render.Diff {
	p.ByEnvironment = true
	pairs := p.Pair(before, after)
	c := comparison{Pairing: p, byName: map[string]*render.EnvironmentDiff{}, seen: map[sameChange]bool{}}
	counts := func(d *Deployment, i Instance) bool { return d.Deploys(i) && (withTests || !i.In.Environment.IsTest) }
	earlierGaps, laterGaps := before.Gaps(), after.Gaps()
	removed := slices.DeleteFunc(pairs.Removed, func(i Instance) bool { return !counts(before, i) || laterGaps.MayHide(i) })
	isRenamed := c.pairGenerated(removed, pairs)
	for _, i := range pairs.After {
		switch earlier, existed := pairs.Before[i]; {
		case !counts(after, i):
		case len(earlier) > 0 && !earlier[0].In.Role.Unfinished:
			c.compare(earlier[0], i)
		case !existed && !earlierGaps.MayHide(i) && c.isFirst(i, "added"):
			c.in(i.In).Added = append(c.in(i.In).Added, c.Located(i))
		}
	}
	for _, i := range removed {
		if !isRenamed[i] && c.isFirst(i, "removed") {
			c.in(i.In).Removed = append(c.in(i.In).Removed, c.Located(i))
		}
	}
	c.compareCharts(before, after)
	diff := &render.Diff{Environments: []render.EnvironmentDiff{}, Unseen: before.Unseen()}
	for _, name := range slices.Sorted(maps.Keys(c.byName)) {
		findShared(c.byName[name])
		diff.Environments = append(diff.Environments, *c.byName[name])
	}
	return diff
}

func (c *comparison) in(r *Rendering) *render.EnvironmentDiff {
	name := r.Environment.Name
	if c.byName[name] == nil {
		c.byName[name] = &render.EnvironmentDiff{
			Name: name, Removed: []render.Located{}, Added: []render.Located{}, Changed: []render.Changed{},
			Charts: []render.Bump{}, Images: []render.Bump{}, Shared: []render.SharedChange{},
		}
	}
	return c.byName[name]
}

func (c *comparison) isFirst(i Instance, what string) bool {
	key := sameChange{i.In.Environment.Name, c.Located(i), what}
	isFirst := !c.seen[key]
	c.seen[key] = true
	return isFirst
}

// hashSuffix matches what kustomize appends to the name of a ConfigMap or Secret that it generates.
var hashSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-[245-9bcdfghkmt]{10}$`) })

// pairGenerated pairs the ConfigMaps and Secrets whose names have changed only with their contents.
func (c *comparison) pairGenerated(removed []Instance, pairs Pairs) (isPaired map[Instance]bool) {
	type stem struct {
		Identity
		environment, rendering string
	}
	stemOf := func(i Instance) (stem, bool) {
		id := c.IdentityOf(i)
		id.Name = hashSuffix().ReplaceAllString(id.Name, "")
		return stem{id, i.In.Environment.Name, i.In.Name}, id.Name != i.Name && (i.Kind == "ConfigMap" || i.Kind == "Secret")
	}
	earlier, isPaired := map[stem]Instance{}, map[Instance]bool{}
	for _, i := range removed {
		if key, isGenerated := stemOf(i); isGenerated {
			earlier[key] = i
		}
	}
	for _, i := range pairs.After {
		if key, isGenerated := stemOf(i); isGenerated && earlier[key].Object != nil && pairs.Before[i] == nil {
			pairs.Before[i], isPaired[earlier[key]] = []Instance{earlier[key]}, true
		}
	}
	return isPaired
}

func (c *comparison) compare(before, after Instance) {
	fields, images := compareFields(before.Object, after.Object)
	if len(fields) == 0 || !c.isFirst(after, string(before.Text())+string(after.Text())) {
		return
	}
	in, located := c.in(after.In), c.Located(after)
	in.Changed = append(in.Changed, render.Changed{Located: located, Fields: fields})
	for _, image := range images {
		in.Images = withBump(in.Images, image[0], image[1], labelOf(located.Ref))
	}
}

func labelOf(o finding.Ref) string {
	return o.Kind + " " + strings.TrimPrefix(o.Namespace+"/"+o.Name, "/")
}

func withBump(all []render.Bump, before, after, user string) []render.Bump {
	i := slices.IndexFunc(all, func(b render.Bump) bool { return b.Before == before && b.After == after })
	if i < 0 {
		return append(all, render.Bump{Before: before, After: after, In: []string{user}})
	}
	if !slices.Contains(all[i].In, user) {
		all[i].In = append(all[i].In, user)
	}
	return all
}

// compareCharts lists the charts whose versions differ within a rendering.
func (c *comparison) compareCharts(before, after *Deployment) {
	earlier := map[[3]string]string{}
	for _, r := range before.Renderings {
		for _, chart := range r.Charts {
			earlier[[3]string{r.Environment.Name, r.Name, chart.Name}] = chart.Version
		}
	}
	for _, r := range after.Renderings {
		for _, chart := range r.Charts {
			old := earlier[[3]string{r.Environment.Name, r.Name, chart.Name}]
			if old == "" || old == chart.Version || r.Scope != ReportAll || r.Environment.IsTest {
				continue
			}
			user := r.Name
			if r.By != nil {
				user = labelOf(r.By.Ref)
			}
			c.in(r).Charts = withBump(c.in(r).Charts, chart.Name+" "+old, chart.Name+" "+chart.Version, user)
		}
	}
}

// findShared marks the changes that many objects have alike.
func findShared(d *render.EnvironmentDiff) {
	const many = 3
	keyOf := func(f render.Field) [4]string {
		return [4]string{f.Path, string(f.Type), string(f.Before), string(f.After)}
	}
	counts := map[[4]string]int{}
	for _, o := range d.Changed {
		for _, f := range o.Fields {
			if !f.Hidden {
				counts[keyOf(f)]++
			}
		}
	}
	isListed := map[[4]string]bool{}
	for _, o := range d.Changed {
		for i, f := range o.Fields {
			key := keyOf(f)
			o.Fields[i].Shared = counts[key] >= many
			if o.Fields[i].Shared && !isListed[key] {
				isListed[key], d.Shared = true, append(d.Shared, render.SharedChange{Field: f, Objects: counts[key]})
			}
		}
	}
}
