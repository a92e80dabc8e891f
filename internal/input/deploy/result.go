package deploy

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// Result is what a repository's renderings mean for the files in focus. Paths are real.
type Result struct {
	Streams map[string][]input.Stream // by the file that they started from
	Starts  []string                  // those files, in order
	Beside  []input.Stream            // the objects that were rendered, and are not in focus
	Unseen  []finding.Unseen

	Used   map[string]bool // the files that went into a rendering, which need no check of their own
	Read   map[string]bool // those that any rendering looked at, whether or not it succeeded
	Homes  map[string]bool // those of them that objects came from
	Charts map[string]bool // the directories of charts that were to be rendered, and whether they were
	Alone  int             // charts that were rendered by themselves

	// Unfinished are the files of renderings that failed, where those would have added to them.
	Unfinished map[string]bool
	// Substitutes says that Flux substitutes variables somewhere in the repository.
	Substitutes bool
	// Names has the kind and name of each object that was rendered, as its file has them.
	Names map[[2]string]bool
	// Patched has the kinds that a Flux Kustomization patches wholesale.
	Patched map[string]bool
	// Delivered has the files that a controller applies as they stand.
	Delivered map[string]*input.Delivery
}

// collector turns outcomes into a result.
type collector struct {
	*run
	Result
	start       string
	clusterName string
	switchedOff bool // the cluster is of files that nothing deploys any more
	objects     map[objectKey]bool
	deliveries  map[objectKey]*input.Delivery
	unseen      map[rendered.Position]bool
	patches     map[rendered.Position]*pendingPatch
	order       []*pendingPatch
	real        map[string]string
}

type objectKey struct {
	home     rendered.Position
	releases finding.Releases
	text     string
	beside   bool
}

type pendingPatch struct {
	rendered.Patch
	start  string
	wanted bool
}

func (r *run) result(clusters []*cluster) (*Result, error) {
	c := &collector{
		run: r, objects: map[objectKey]bool{}, unseen: map[rendered.Position]bool{}, patches: map[rendered.Position]*pendingPatch{},
		real: map[string]string{}, deliveries: map[objectKey]*input.Delivery{},
		Result: Result{
			Streams: map[string][]input.Stream{}, Used: map[string]bool{}, Homes: map[string]bool{}, Read: map[string]bool{}, Charts: map[string]bool{},
			Unfinished: map[string]bool{}, Names: map[[2]string]bool{}, Patched: map[string]bool{},
			Substitutes: r.all&substitutes != 0, Delivered: map[string]*input.Delivery{},
		},
	}
	for _, cluster := range clusters {
		c.start = cluster.start.files[0].Path
		c.Starts = append(c.Starts, c.start)
		c.switchedOff, c.clusterName = cluster.isSwitchedOff(), cluster.name()
		for _, o := range cluster.outcomes {
			if err := c.collect(o); err != nil {
				return nil, err
			}
		}
	}
	// A patch that many renderings share need not select something in each.
	for _, p := range c.order {
		if !p.Matched && p.wanted {
			c.start = p.start
			c.emit(rendered.Fault{
				Place: p.Place, Rule: "unmatched-patch", Message: "this patch's target selects nothing: " + p.Target,
			}.Stream())
		}
	}
	return &c.Result, nil
}

func (c *collector) emit(stream input.Stream) {
	c.Streams[c.start] = append(c.Streams[c.start], stream)
}

func (c *collector) realPath(name string) string {
	if _, known := c.real[name]; !known {
		c.real[name] = walk.RealPath(name)
	}
	return c.real[name]
}

func (c *collector) wants(o *outcome, file string) bool {
	return o.whole || c.isInFocus(file)
}

func (c *collector) isInFocus(file string) bool {
	_, inFocus := c.focus[c.realPath(file)]
	return inFocus
}

func (c *collector) collect(o *outcome) error {
	if o.lost != nil {
		o.Result = withFaults(c.judge(*o.lost), o.Faults)
		o.Failures[0].Impossible = o.Failures[0].Impossible || c.switchedOff
	}
	for _, failure := range o.Failures {
		if err := c.fail(o, failure); err != nil {
			return err
		}
	}
	for _, fault := range o.Faults {
		if c.wants(o, fault.Place.File) {
			c.emit(fault.Stream())
		}
	}
	for _, p := range o.Patches {
		at := p.Place.Position()
		c.Patched[p.Kind] = c.Patched[p.Kind] || p.Matched && o.by != nil && !strings.Contains(p.Target, "name ")
		if c.patches[at] == nil {
			c.patches[at] = &pendingPatch{Patch: p, start: c.start}
			c.order = append(c.order, c.patches[at])
		}
		pending := c.patches[at]
		pending.Matched, pending.wanted = pending.Matched || p.Matched, pending.wanted || c.wants(o, p.Place.File)
	}
	for _, path := range o.Read {
		c.Read[path] = true
	}
	if o.plain {
		c.deliverFiles(o)
		return nil
	}
	c.account(o)
	site := c.siteOf(o)
	for _, object := range o.Objects {
		c.Names[[2]string{object.Kind, object.Origin.Name}], c.Homes[c.realPath(object.Origin.File)] = true, true
		key := objectKey{object.Home.Position(), object.Releases, string(object.Text), !c.wants(o, object.Origin.File)}
		c.deliveries[key] = deliver(c.deliveries[key], o, site)
		if c.objects[key] {
			continue
		}
		c.objects[key] = true
		if o.by == nil && !o.insisted { // Whatever deploys it may be elsewhere, with its variables and patches.
			object = new(*object)
			object.HasUnknowns, object.Incomplete = object.HasUnknowns || c.Substitutes, object.Incomplete || c.Patched[object.Kind]
		}
		stream := object.Stream()
		stream.Delivery = c.deliveries[key]
		if key.beside {
			c.Beside = append(c.Beside, stream)
			continue
		}
		trace := stream.Rendered.Trace
		if !o.whole { // What is wrong elsewhere is not what the user asked about.
			stream.Rendered.Trace = func(f *finding.Finding) bool { return trace(f) && c.isInFocus(f.File) }
		}
		c.emit(stream)
	}
	return nil
}

// account notes what became of the files of a rendering.
func (c *collector) account(o *outcome) {
	succeeded := len(o.Failures) == 0 || len(o.Objects) > 0
	if o.chart && o.dir != "" && !helm.IsArchive(o.dir) {
		c.Charts[o.dir] = c.Charts[o.dir] || succeeded
	}
	if o.chart && o.by == nil && o.whole {
		c.Alone++
	}
	for _, path := range o.Read {
		if succeeded {
			c.Used[path] = true
		}
		c.Used[path] = c.Used[path] || helm.IsArchive(path)
		if dir := filepath.Dir(path); filepath.Base(path) == helm.ChartFile && c.chartAbove(dir) == "" {
			c.Charts[dir] = c.Charts[dir] || succeeded
		}
	}
	if succeeded || o.chart {
		return
	}
	paths := c.reach(o.dir, map[string]bool{})
	completes := o.by != nil || !o.Failures[0].Impossible
	for path := range paths {
		if f := c.byPath[path]; f != nil && f.kustomization != nil {
			completes = completes || f.kustomization.Completes
		}
	}
	for _, path := range slices.AppendSeq(slices.Clone(o.Read), maps.Keys(paths)) {
		c.Unfinished[path] = c.Unfinished[path] || completes
	}
}

// fail makes a finding of a failure, or if nothing need be wrong and nobody insisted, lists what was not seen.
func (c *collector) fail(o *outcome, f rendered.Failure) error {
	switch {
	case f.Unparsed && c.isInFocus(f.Place.File): // The check of that file says so.
		return nil
	case c.wants(o, f.Place.File):
	case o.dir != "" && c.marksFrom(o.dir)&inFocus != 0:
		f.Impossible = true
	default:
		return nil
	}
	if f.Missing != "" && c.Ignored != nil && c.Ignored(f.Missing) {
		f.Impossible, f.Err = true, fmt.Errorf("it needs %s, which git ignores", c.Files.Name(f.Missing))
	}
	// Where no controller builds it, a script may first make what a generator reads.
	f.Impossible = f.Impossible || f.Generated && o.by == nil
	switch {
	case o.insisted && o.chart && errors.Is(f.Err, helm.ErrNoHelm):
		return fmt.Errorf("%s is a Helm chart, and %w; install Helm, or check manifests that are already rendered", c.Files.Name(o.dir), f.Err)
	case o.insisted && f.Flag != "" && !strings.Contains(f.Err.Error(), f.Flag):
		f.Err = fmt.Errorf("%w; pass %s to download it", f.Err, f.Flag)
		fallthrough
	case o.insisted || !f.Impossible:
		key := objectKey{f.Place.Position(), f.Releases, f.Err.Error(), false}
		if !c.objects[key] {
			c.objects[key] = true
			c.emit(f.Stream())
		}
		return nil
	}
	place, name := f.Place, ""
	if o.by != nil {
		place, name = o.by.Home, o.by.Name
	}
	at := place.Position()
	at.File += "\x00" + name + "\x00" + o.dir
	if !c.unseen[at] {
		c.unseen[at] = true
		c.Unseen = append(c.Unseen, finding.Unseen{
			File: place.File, Line: place.Line, What: o.what, Name: name, Reason: f.Err.Error(), Flag: f.Flag,
		})
	}
	return nil
}
