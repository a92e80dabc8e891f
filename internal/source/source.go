// Package source opens a SOURCE: a release, an operator, a file, a directory, a chart, stdin, a URL,
// a git revision, a cluster, or the values of a chart.
package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// maxBytes limits one input. The largest real spec is 4 MiB.
const maxBytes = 256 << 20

// Opener opens sources. Its zero value works, without stdin and without notes.
type Opener struct {
	Stdin      io.Reader
	Notes      io.Writer   // told what was passed over, and of retries
	Kubeconfig string      // for cluster, in place of kubectl's own search
	Trust      files.Trust // whether a link may lead out of the repository of a path

	sparing     *sparing
	mu          sync.Mutex
	stdinUsed   bool
	missingText sync.Once
}

// entry is one release of a source, not yet read.
type entry struct {
	label string
	load  func(note notes) (*openapi.Document, error)
}

// notes takes a remark for the user.
type notes func(format string, args ...any)

func (o *Opener) note(format string, args ...any) {
	if o.Notes != nil {
		_, _ = fmt.Fprintf(o.Notes, "kubelore: "+format+"\n", args...)
	}
}

// Open reads a source as one document, which says only what the source does. Of a series it reads the newest.
func (o *Opener) Open(ctx context.Context, source string) (*openapi.Document, error) {
	series, err := o.read(ctx, source, last)
	if err != nil {
		return nil, err
	}
	return series[0].Spec, nil
}

func last(all []entry) []entry { return all[len(all)-1:] }

// Newest is the last of a source's Series. An operator's label is its exact pin.
func (o *Opener) Newest(ctx context.Context, source string) (history.Snapshot, error) {
	series, err := completed(o.read(ctx, source, last))
	if err != nil {
		return history.Snapshot{}, err
	}
	if op := OperatorOf(source); op != nil {
		series[0].Label = op.Name + "@" + series[0].Label
	}
	return series[0], nil
}

// Series reads a source as releases, oldest first. A source that is not a series gives one, labelled with the source.
func (o *Opener) Series(ctx context.Context, source string) ([]history.Snapshot, error) {
	return completed(o.read(ctx, source, func(all []entry) []entry { return all }))
}

// completed adds the catalog's facts to the files that are releases of Kubernetes.
func completed(series []history.Snapshot, err error) ([]history.Snapshot, error) {
	for _, snapshot := range series {
		if release := catalog.ReleaseOf(snapshot.Label, snapshot.Spec); release != 0 && !catalog.IsEmbedded(snapshot.Spec) {
			catalog.Embedded().Complete(snapshot.Spec, release)
		}
	}
	return series, err
}

func (o *Opener) read(ctx context.Context, source string, pick func([]entry) []entry) ([]history.Snapshot, error) {
	source, isValues := strings.CutPrefix(source, valuesPrefix)
	if strings.HasPrefix(source, "git:") {
		entries, done, err := o.git(ctx, source, isValues)
		if err != nil {
			return nil, err
		}
		defer done()
		return o.load(git.Redacted(source), pick(entries))
	}
	open := o.entries
	if isValues {
		open = o.charts
	}
	entries, err := open(ctx, source)
	if err != nil {
		return nil, err
	}
	return o.load(source, pick(entries))
}

func (o *Opener) entries(ctx context.Context, source string) ([]entry, error) {
	switch {
	case source == "":
		return nil, errors.New("the name of a source is empty")
	case source == "-":
		return single("stdin", func() ([]byte, error) { return readAll("stdin", o.Stdin) }), o.takeStdin()
	case strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://"):
		return single(Redacted(source), func() ([]byte, error) { return download(ctx, source, o.note) }), nil
	case source == "cluster" || strings.HasPrefix(source, "cluster:"):
		return []entry{{source, func(notes) (*openapi.Document, error) { return o.cluster(ctx, source) }}}, nil
	case IsRelease(source):
		return releases(source)
	case OperatorOf(source) != nil:
		pin, err := operators.ParsePin(source)
		if err != nil {
			return nil, err
		}
		return o.operator(pin, nil)
	}
	return o.path(ctx, source)
}

// IsLocal reports whether a source is read without the network and without stdin.
func IsLocal(source string) bool {
	source = strings.TrimPrefix(source, valuesPrefix)
	if strings.HasPrefix(source, "git:") {
		s, ok := parseGit(source)
		return ok && s.address == ""
	}
	_, err := os.Stat(source)
	return err == nil || IsRelease(source) || OperatorOf(source) != nil
}

func (o *Opener) takeStdin() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.stdinUsed || o.Stdin == nil {
		return errors.New("stdin can be only one of the sources")
	}
	o.stdinUsed = true
	return nil
}

func single(name string, read func() ([]byte, error)) []entry {
	return []entry{{name, func(notes) (*openapi.Document, error) {
		data, err := read()
		if err != nil {
			return nil, err
		}
		return openapi.Parse(name, data)
	}}}
}

// load reads the entries side by side, and gives their notes and the first error in their order.
func (o *Opener) load(source string, entries []entry) ([]history.Snapshot, error) {
	type outcome struct {
		doc   *openapi.Document
		err   error
		notes []remark
	}
	outcomes := make([]outcome, len(entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range entries {
		group.Go(func() error {
			out := &outcomes[i]
			out.doc, out.err = e.load(func(format string, args ...any) {
				out.notes = append(out.notes, remark{format, args})
			})
			return nil
		})
	}
	_ = group.Wait() // Errors are in the outcomes.
	var series []history.Snapshot
	var remarks []remark
	defer func() { o.noteFew(remarks) }()
	for i, out := range outcomes {
		remarks = append(remarks, out.notes...)
		switch {
		case len(entries) > 1 && errors.Is(out.err, openapi.ErrNoSpec):
			remarks = append(remarks, remark{"left out %v", []any{out.err}})
		case out.err != nil:
			return nil, out.err
		default:
			series = append(series, history.Snapshot{Label: label(entries[i].label, out.doc), Spec: out.doc})
		}
	}
	if len(series) == 0 {
		return nil, fmt.Errorf("%s: %w", source, openapi.ErrNoSpec)
	}
	return series, nil
}

type remark struct {
	format string
	args   []any
}

// noteFew says the first few remarks of each kind, since a long series may have the same for every release.
func (o *Opener) noteFew(remarks []remark) {
	const few = 3
	counts, more := map[string]int{}, 0
	for _, r := range remarks {
		counts[r.format]++
		if counts[r.format] <= few {
			o.note(r.format, r.args...)
		} else {
			more++
		}
	}
	if more > 0 {
		o.note("more notes like these: %d", more)
	}
}

func readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && info.Size() <= maxBytes {
		return os.ReadFile(path) // Which knows how much room to make.
	}
	return readAll(path, f)
}

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", maxBytes>>20)

func readAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err == nil && len(data) > maxBytes {
		err = errTooLarge
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}
