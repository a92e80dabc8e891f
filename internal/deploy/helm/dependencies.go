package helm

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// part is the chart of a Helm release, or one of its subcharts.
type part struct {
	*loadedChart
	parent     *part
	standIn    *object.Place // takes the blame for a chart from the cache, whose files are not the user's
	isVendored bool          // it lies in its parent's charts/
	isMissing  bool          // it could not be downloaded, and an empty chart takes its place
}

// mostParts limits the subcharts of a Helm release, which aliases and shared dependencies can multiply.
const mostParts = 2000

// partOf finds the part from which a chart was copied. Helm copies a chart for each alias, and the copies share their files.
func (r *renderer) partOf(c *chart.Chart) *part {
	return r.parts[slices.IndexFunc(r.parts, func(p *part) bool { return p.chart.Raw[0] == c.Raw[0] })]
}

// assemble gives a copy of the chart with all its dependencies, as helm dependency build would leave it.
func (r *renderer) assemble(ctx context.Context) (*chart.Chart, *object.Failure) {
	root := &part{loadedChart: r.options.load(r.Chart)}
	if r.InCache && r.By != nil {
		root.standIn = &r.By.Home
	}
	c, failure := r.add(ctx, root)
	if failure == nil && countCopies(c) > mostParts {
		return nil, r.tooManyParts()
	}
	return c, failure
}

func (r *renderer) tooManyParts() *object.Failure {
	return object.Failed(r.home(), limitf("the chart has more than the limit of %d subcharts", mostParts))
}

// countCopies counts a chart and its subcharts, each once for every alias. It stops soon after mostParts.
func countCopies(c *chart.Chart) int {
	count := 1
	for _, sub := range c.Dependencies() {
		aliases := 0
		for _, d := range c.Metadata.Dependencies {
			if d.Name == sub.Name() {
				aliases++
			}
		}
		count = min(count+max(aliases, 1)*countCopies(sub), mostParts+1)
	}
	return count
}

func (r *renderer) add(ctx context.Context, p *part) (*chart.Chart, *object.Failure) {
	r.read = append(r.read, p.read...)
	if p.err != nil {
		return nil, r.loadFailure(p)
	}
	r.parts = append(r.parts, p)
	if len(r.parts) > mostParts {
		return nil, r.tooManyParts()
	}
	c := editableCopy(p.chart)
	var subcharts []*part
	for _, sub := range p.subcharts {
		subcharts = append(subcharts, &part{loadedChart: sub, parent: p, standIn: p.standIn, isVendored: true})
	}
	for i, d := range c.Metadata.Dependencies {
		if slices.ContainsFunc(subcharts, func(sub *part) bool { return sub.satisfies(d) }) {
			continue
		}
		sub, failure := r.dependency(ctx, p, i)
		if failure != nil {
			return nil, failure
		} else if sub != nil {
			subcharts = append(subcharts, sub)
		}
	}
	for _, sub := range subcharts {
		added, failure := r.add(ctx, sub)
		if failure != nil {
			return nil, failure
		}
		c.AddDependency(added)
		for _, d := range c.Metadata.Dependencies {
			if d.Name == added.Name() && !sub.isVendored && (sub.isMissing || !isRange(d.Version)) {
				d.Version = ">=0.0.0-0" // Helm applies an alias only to a subchart whose version is in the range.
			}
		}
	}
	return c, nil
}

// isRange is false for what no version can satisfy, such as an empty text, a digest or a tag.
func isRange(version string) bool {
	_, err := semver.NewConstraint(version)
	return err == nil && version != ""
}

// satisfies goes by the name alone for a chart in charts/, as Helm does.
func (p *part) satisfies(d *chart.Dependency) bool {
	if p.err != nil || p.chart.Name() != d.Name {
		return false
	}
	return p.isVendored || p.isMissing || !isRange(d.Version) || chartutil.IsCompatibleRange(d.Version, p.chart.Metadata.Version)
}

// editableCopy copies all that Helm changes when it processes dependencies.
func editableCopy(shared *chart.Chart) *chart.Chart {
	c, metadata := *shared, *shared.Metadata
	c.Metadata, metadata.Dependencies = &metadata, slices.Clone(metadata.Dependencies)
	for i, d := range metadata.Dependencies {
		metadata.Dependencies[i] = new(*d)
	}
	return &c
}

// dependency finds a dependency that is not in charts/. It gives no part where Helm would do without one.
func (r *renderer) dependency(ctx context.Context, of *part, index int) (*part, *object.Failure) {
	d := of.chart.Metadata.Dependencies[index]
	dir, isLocal := strings.CutPrefix(d.Repository, "file://")
	isPackaged := of.archive != ""
	switch {
	case isLocal && !isPackaged:
		return r.localDependency(of, index, dir)
	case isLocal || d.Repository == "":
		if of.parent != nil {
			return nil, nil // Helm insists only on the dependencies of the top chart.
		}
		var names []string
		for _, sub := range of.subcharts {
			names = append(names, sub.chart.Name())
		}
		err := fmt.Errorf("the dependency %s is not in charts/, and has no repository from which to get it%s", d.Name, suggest.Hint(d.Name, names))
		return nil, object.Failed(r.declaration(of, index, "name"), err)
	case isPackaged && of.isVendored:
		return nil, nil
	}
	declared := r.declaration(of, index, "").Near()
	path, failure := r.options.Find(ctx, remote.Chart{Repository: d.Repository, Name: d.Name, Version: lockedVersion(of.chart, d)}, declared)
	if failure == nil {
		return &part{loadedChart: r.options.load(path), parent: of, standIn: &declared}, nil
	}
	r.gaps = append(r.gaps, *failure)
	empty := &chart.Chart{Metadata: &chart.Metadata{Name: d.Name, Version: "0.0.0"}, Raw: []*common.File{{Name: ChartFile}}}
	return &part{loadedChart: &loadedChart{chart: empty}, parent: of, standIn: &declared, isMissing: true}, nil
}

func (r *renderer) localDependency(of *part, index int, dir string) (*part, *object.Failure) {
	fs, d := r.options.Files, of.chart.Metadata.Dependencies[index]
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(of.dir, dir)
	}
	dir = fs.Path(dir)
	fail := func(key string, err error) (*part, *object.Failure) {
		return nil, object.Failed(r.declaration(of, index, key), err)
	}
	if err := fs.Admit(dir); err != nil {
		return fail("repository", err)
	}
	if !fs.IsFile(filepath.Join(dir, ChartFile)) {
		return fail("repository", fmt.Errorf("there is no chart at %s", fs.Name(dir)))
	}
	for above := of; above != nil; above = above.parent {
		if above.dir == dir {
			return fail("repository", fmt.Errorf("the chart at %s depends on itself", fs.Name(dir)))
		}
	}
	sub := &part{loadedChart: r.options.load(dir), parent: of, standIn: of.standIn}
	switch {
	case sub.err != nil || sub.satisfies(d):
		return sub, nil
	case sub.chart.Name() != d.Name:
		return fail("name", fmt.Errorf("the chart at %s is named %s, not %s", fs.Name(dir), sub.chart.Name(), d.Name))
	}
	return fail("version", fmt.Errorf("the chart at %s has the version %s, which is not %s", fs.Name(dir), sub.chart.Metadata.Version, d.Version))
}

// lockedVersion is the version in the chart's lock file, unless the dependency has been changed to exclude it.
func lockedVersion(c *chart.Chart, d *chart.Dependency) string {
	if c.Lock == nil {
		return d.Version
	}
	for _, locked := range c.Lock.Dependencies {
		if locked == nil || locked.Name != d.Name {
			continue
		}
		if d.Version == "" || chartutil.IsCompatibleRange(d.Version, locked.Version) {
			return locked.Version
		}
	}
	return d.Version
}

// declaration is the place of a key of a dependency, or for "" of the whole dependency.
func (r *renderer) declaration(of *part, index int, key string) object.Place {
	for _, name := range []string{"requirements.yaml", ChartFile} {
		document := r.document(of, name)
		if document == nil || index >= len(document.Root().Get("dependencies").List()) {
			continue
		}
		n := &document.Root().Get("dependencies").Items[index]
		return document.At(cmp.Or(n.Get(key), n))
	}
	return r.start(of, ChartFile)
}
