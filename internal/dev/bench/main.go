// Command bench measures kubelore against its targets, and prints the tables of docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

var (
	from      = flag.String("from", "../shared/manifests/examples-2025", "the `folder` of manifests to repeat; our own fixtures where it is absent")
	setup     = flag.String("crds", "../shared/manifests/kube-prometheus-0.18/manifests/setup", "kube-prometheus' setup `folder`")
	projects  = flag.String("operators", "", "the `folder` content/projects of aptakube/kubespec.dev")
	checkout  = flag.String("repository", "", "a `checkout` for Flux")
	earlier   = flag.String("earlier", "", "an earlier `program`, than which checking built-in kinds must be no slower")
	large     = flag.String("large", "", "large `checkouts` of kustomizations, separated as in PATH")
	crdSeries = flag.String("series", "../shared/crds/gateway-api", "the `folder` of Gateway API's CRDs by release")
	figures   = flag.Bool("figures", false, "print the tables as the manual has them: without targets and the earlier program")
	only      = flag.String("only", "", "the `sections` to run, with commas between them: "+strings.Join(sectionNames(), ", "))
	documents = flag.Int("n", 20000, "the number of documents in the corpus")
	rounds    = flag.Int("rounds", 3, "how often each command runs, or a quick one ten times as often; the best time counts")
	binary    = flag.String("kubelore", "", "the `program` to measure, in place of building it")
	keep      = flag.String("dir", "", "a `folder` in which to leave the inputs, for profiling")
)

func main() {
	flag.Parse()
	ctx := context.Background()
	var err error
	switch flag.Arg(0) {
	case "parse":
		err = parseAlone(flag.Arg(1))
	case "":
		err = run(ctx)
	default:
		err = fmt.Errorf("unexpected argument %q; choose sections with -only", flag.Arg(0))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(ctx context.Context) (err error) {
	chosen, err := chooseSections(*only)
	if err != nil {
		return err
	}
	if *rounds < 1 || *documents < 1 {
		return errors.New("-rounds and -n must be at least 1")
	}
	b := &bench{workspace: workspace{dir: *keep}, program: *binary}
	if b.dir == "" {
		b.dir, err = os.MkdirTemp("", "kubelore-bench-")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	}
	b.dir, err = filepath.Abs(b.dir)
	if err != nil {
		return err
	}
	if err := b.prepare(ctx); err != nil {
		return err
	}
	fmt.Printf("%d cores, %s on %s/%s, with `-rounds %d`.\n", runtime.NumCPU(), runtime.Version(), runtime.GOOS, runtime.GOARCH, *rounds)
	var failures []error
	for _, s := range chosen {
		rows := s.rows(b)
		if b.err != nil {
			return b.err
		}
		failures = append(failures, measure(ctx, commandsOf(rows), s.rounds(*rounds)))
		fmt.Printf("\n### %s\n\n%s", s.title, table(rows, *figures))
	}
	if c := b.written; c != nil {
		fmt.Printf("\nThe corpus is %d documents in %d files (%.1f MB) from `%s`.\n", c.documents, c.fileCount, float64(c.bytes)/1e6, c.origin)
	}
	return errors.Join(failures...)
}
