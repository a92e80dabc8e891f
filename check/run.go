package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// batch is the unit of parallel work: chunks in input order, from one file or several.
type batch struct {
	pieces   []piece
	size     int
	outcomes []outcome
	done     chan struct{}
	partly   chan struct{} // to have the outcomes so far collected, and to say that they are

	predecessors []*predecessor // in a batch of Options.Against
	settings     []*setting     // the same
	afterwards   []func()       // in one that is read again
}

type piece struct {
	input *Input
	file  int // the input's place
	chunk tree.Chunk

	foreign, holdsObject func() bool // those questions of the input, asked once for all its pieces
}

const batchBytes = 32 << 10

// Check judges every object of the inputs, on all cores. An error means that the run
// failed, as when an input cannot be read; whatever is wrong with a manifest is a finding.
func (c *Checker) Check(ctx context.Context, inputs ...Input) (*finding.Result, error) {
	d, err := c.readDeployed(ctx)
	if err != nil {
		return nil, err
	}
	r := run{Checker: c, result: finding.Result{
		Targets: c.options.Targets, Supported: c.cluster.Catalog.All,
		Objects: []finding.Object{}, Skipped: []finding.Skip{}, Unseen: []finding.Unseen{},
		Summary: finding.Summary{Files: countFiles(inputs)},
	}, sites: map[site]sighting{}, ledger: ledger{classOf: map[class]int32{}}, notRun: notRun{}, redefined: map[int]bool{}}
	r.inputs, r.judged = append(slices.Clip(inputs), c.options.Beside...), len(inputs)
	r.renderings = newRenderings(r.inputs)
	err = inBatches(ctx, r.inputs, nil, func(b *batch) { r.judgeBatch(ctx, b, d) }, func(b *batch) {
		for i := range b.outcomes {
			r.collect(&b.outcomes[i])
			r.overflow(&b.outcomes[i])
		}
	})
	if err == nil {
		pair(r.matches)
		definitions := r.chooseDefinitions()
		r.judgeWaiting(ctx, definitions)
		r.reportContradictions(ctx)
		r.admit(ctx, d, definitions)
		r.reportUnadmitted()
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if d != nil {
		r.reportDeployed(d, len(inputs))
	}
	return r.finish(), nil
}

// inBatches works on the inputs on all cores, and collects the batches in their order.
// Each input is read to its end, or to the chunk that isLast picks if there is such a function.
func inBatches(ctx context.Context, inputs []Input, isLast func(file int, chunk tree.Chunk) bool, process, collect func(*batch)) error {
	workers := runtime.GOMAXPROCS(0)
	work, ordered := make(chan *batch, workers), make(chan *batch, 4*workers)
	var err error
	go func() {
		err = read(ctx, inputs, isLast, func(b *batch) { ordered <- b; work <- b })
		close(work)
		close(ordered)
	}()
	for range workers {
		go func() {
			for b := range work {
				process(b)
				close(b.done)
			}
		}()
	}
	for b := range ordered {
		for isDone := false; !isDone; {
			select {
			case <-b.done:
				isDone = true
				collect(b)
			case <-b.partly:
				collect(b)
				b.partly <- struct{}{}
			}
		}
	}
	return err
}

func newBatch() *batch { return &batch{done: make(chan struct{}), partly: make(chan struct{})} }

// handOver waits until the outcomes so far are collected, so that a List of any length has few at a time.
func (b *batch) handOver() {
	const many = 1000
	if len(b.outcomes) >= many {
		b.partly <- struct{}{}
		<-b.partly
		b.outcomes = b.outcomes[:0]
	}
}

func read(ctx context.Context, inputs []Input, isLast func(int, tree.Chunk) bool, send func(*batch)) error {
	b := newBatch()
	splitter := tree.Split(nil)
	for i := range inputs {
		input := &inputs[i]
		if !input.hasText() {
			b.pieces = append(b.pieces, piece{input: input, file: i})
			continue
		}
		reader, err := input.Reader()
		if err != nil {
			return err
		}
		foreign, holdsObject := sync.OnceValue(input.isForeign), sync.OnceValue(input.holdsObject)
		for splitter.Reset(reader); err == nil; err = cmp.Or(err, ctx.Err()) {
			var chunk tree.Chunk
			if chunk, err = splitter.Next(); err != nil {
				break
			}
			b.pieces, b.size = append(b.pieces, piece{input, i, chunk, foreign, holdsObject}), b.size+len(chunk.Text)+1
			if b.size >= batchBytes {
				send(b)
				b = newBatch()
			}
			if isLast != nil && isLast(i, chunk) {
				break
			}
		}
		if errors.Is(err, io.EOF) {
			err = nil
		}
		if err = errors.Join(err, reader.Close()); err != nil {
			return fmt.Errorf("%s: %w", input.Name, err)
		}
	}
	send(b)
	return nil
}

func (r *run) judgeBatch(ctx context.Context, b *batch, d *deployed) {
	b.outcomes = make([]outcome, 0, len(b.pieces))
	for _, p := range b.pieces {
		if p.input.hasText() {
			r.judgeChunk(ctx, b, p, d)
		} else if p.file < r.judged {
			b.outcomes = append(b.outcomes, r.unopened(p))
		}
	}
}

func (r *run) judgeChunk(ctx context.Context, b *batch, p piece, d *deployed) {
	lines := newSnippets(p.chunk)
	var notes *manifest.Comments
	at := address{file: int32(p.file), line: int32(p.chunk.Line)}
	for entries := range manifest.Groups(p.chunk) {
		lines.hideSecrets(entries)
		for i := range entries {
			o := outcome{input: p.input, file: p.file, isBeside: p.file >= r.judged, address: at}
			at.entry++
			if o.skipped = p.whyNoManifest(&entries[i]); o.skipped != "" {
				o.object = finding.Object{File: p.input.Name, Line: entries[i].Line()}
			} else {
				r.judgeAndMatch(ctx, &o, &entries[i], &lines, d)
			}
			if entries[i].Class == manifest.Object {
				o.isObject, o.facts, o.setting = true, r.factsOf(p.input, &entries[i]), r.settingOf(&o, &entries[i])
			}
			if len(o.findings) > 0 || o.pending != nil || o.defines != nil {
				if notes == nil {
					lines.detach()
					notes = manifest.CommentsOf(lines.chunk)
				}
				o.notes = notes
			}
			if o.pending != nil {
				lines.seek(entries[i].Line(), int(entries[i].Root.Column)) // So that its copy starts near.
				o.pending.lines = lines
				if len(entries) == 1 && entries[0].Root.Parent == nil && len(p.chunk.Text) <= batchBytes {
					o.pending.entry = nil // The text is a tenth the size of the tree, and quick to read again.
				}
			}
			b.outcomes = append(b.outcomes, o)
		}
		if len(p.chunk.Text) > batchBytes {
			b.handOver()
		}
	}
}

// whyNoManifest is the reason to skip an entry that was never meant for a cluster, or "".
func (p piece) whyNoManifest(e *manifest.Entry) string {
	const untyped = "no apiVersion and no kind"
	switch in := p.input; {
	case e.Root == nil && p.foreign():
		return "does not parse, and has nothing of a manifest"
	case e.Class != manifest.NotManifest || !in.Walked && !in.Patch:
		return ""
	case !in.mayBeAnything() || manifest.IsChartFile(in.Name):
		return untyped
	case e.HasLostItsType() && !in.Unfinished, p.holdsObject():
		return ""
	}
	return untyped
}

// run gathers outcomes in input order.
type run struct {
	*Checker
	inputs []Input // with Options.Beside at their end
	judged int     // the number of those that are not
	ledger
	renderings renderings
	settings   []*setting
	notRun     notRun

	result      finding.Result
	findings    []placed
	sites       map[site]sighting
	name        string // of the file being collected
	index       int
	waiting     []*outcome // custom resources and updates, which depend on the rest of the input
	definitions []*outcome
	redefined   map[int]bool // the IDs of those that another has replaced
	besideCRDs  []*definition
	matches     []*match
	unreadInput bool // some of it could not be parsed or rendered
}

type placed struct {
	file    int
	finding *finding.Finding
}

func (r *run) collect(o *outcome) {
	if o.isObject {
		r.remember(o)
	}
	if o.isBeside {
		if o.defines != nil {
			r.besideCRDs = append(r.besideCRDs, o.defines)
		}
		return
	}
	if o.input.Name != r.name {
		r.name, r.index = o.input.Name, 0
	}
	o.object.Index = r.index
	if rendered := o.input.Rendered; rendered != nil {
		o.object.Index, o.object.Line = rendered.Index, max(rendered.Line, 1)
	}
	if o.noObject {
		r.keepFindings(o)
		return
	}
	if o.match != nil {
		o.match.id, r.matches = o.id, append(r.matches, o.match)
	}
	r.unreadInput = r.unreadInput || (o.object.Kind == "" && o.skipped == "") || o.input.Unfinished
	if o.defines != nil {
		r.definitions = append(r.definitions, new(*o))
	}
	if o.skipped != "" {
		skip := finding.Skip{File: o.input.Name, Line: o.object.Line, Reason: o.skipped}
		if o.skipped == skippedOnRequest {
			skip.Kind = o.object.Kind
			r.index++
		}
		r.result.Summary.Skipped++
		r.result.Skipped = append(r.result.Skipped, skip)
		r.keepFindings(o)
		return
	}
	r.index++
	o.slot = len(r.result.Objects)
	if !r.options.OmitObjects {
		r.result.Objects = append(r.result.Objects, finding.Object{})
	}
	if o.pending != nil {
		r.waiting = append(r.waiting, new(*o))
		return
	}
	r.record(o)
}

// remember keeps what other objects may depend on.
func (r *run) remember(o *outcome) {
	o.id = r.enter(o)
	if o.facts != nil {
		releases := r.targets(o)
		if api := r.cluster.Catalog.API(o.object.APIVersion, o.object.Kind); api != nil {
			releases &= r.cluster.Served(api)
		}
		r.renderings.add(o, releases)
	}
	if o.setting != nil {
		r.settings = append(r.settings, r.placed(o.setting, o.file))
	}
	o.facts = nil
}

func (r *run) record(o *outcome) {
	r.keepFindings(o)
	r.settle(o)
	if !r.options.OmitObjects {
		r.result.Objects[o.slot] = o.object
	}
	summary := &r.result.Summary
	summary.Objects++
	switch o.object.Status {
	case finding.Valid:
		summary.Valid++
	case finding.Invalid:
		summary.Invalid++
	default:
		summary.Unchecked++
		return
	}
	supported := *o.object.Supported
	if rendered := o.input.Rendered; rendered != nil && rendered.Releases != 0 {
		// Other targets have a rendering of their own, and other releases have none.
		supported = (supported | ^rendered.Releases) & r.options.Targets
	}
	r.result.Supported &= supported
}

func (r *run) judgeWaiting(ctx context.Context, definitions map[groupKind]*definition) {
	next := make(chan *outcome)
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(r.waiting)) {
		group.Go(func() {
			for o := range next {
				r.judgePending(ctx, o, definitions)
			}
		})
	}
	for _, o := range r.waiting {
		next <- o
	}
	close(next)
	group.Wait()
	r.sumUpCustom()
	for _, o := range r.waiting {
		r.record(o)
	}
}

const overflowAt = 5000

// overflow waits for an input that is not rendered, since the renderings of one chart share their findings.
func (r *run) overflow(last *outcome) {
	if r.options.Overflow != nil && len(r.findings) >= overflowAt && last.input.Rendered == nil {
		r.options.Overflow(r.takeFindings())
		clear(r.sites)
	}
}

func (r *run) finish() *finding.Result {
	r.result.Findings = r.takeFindings()
	return &r.result
}

func (r *run) takeFindings() []finding.Finding {
	slices.SortStableFunc(r.findings, func(a, b placed) int {
		if a.file != b.file {
			return a.file - b.file
		}
		return finding.Compare(*a.finding, *b.finding)
	})
	findings := make([]finding.Finding, len(r.findings))
	for i, p := range r.findings {
		findings[i] = *p.finding
	}
	r.findings = nil
	return findings
}
