// Command accuracy measures check against real API servers. See CONTRIBUTING.md.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/conformance"
)

const usage = `usage: go run ./internal/dev/accuracy [flags] COMMAND

  recorded SHARED   score the verdicts recorded in SHARED/verdicts
  fresh [FILE...]   make mutants of the objects in FILE (by default the fixtures), ask real servers, and score them
  seeds [FILE...]   the same for the objects as they are
  updates [FILE...] make updates of the fixtures, or read them from a .yaml, ask real servers, and score them;
                    or score those that were saved
  crds [FILE...]    ask real servers about CRDs and their resources, by default the fixtures', and score them
  constraints PIN CRDS DIR...
                    edit the examples in DIR, and score the catalog's release PIN against its real CRDS
  score FILE...     score what fresh saved with -save`

var (
	verbose  = flag.Bool("v", false, "list every difference")
	seed     = flag.Uint64("seed", 1, "of the random edits")
	count    = flag.Int("n", 2000, "the number of mutants")
	releases = flag.String("k", "1.21,1.25,1.30,1.34", "the servers to ask")
	alpha    = flag.Bool("alpha", false, "switch on the APIs that are off by default, in the servers and in check")
	table    = flag.String("table", "", "a `file` in which to keep only the verdicts, as the tests read them")
	save     = flag.String("save", "", "a `file` in which to keep the mutants and their verdicts")
)

func main() {
	flag.Usage = func() { fmt.Fprint(os.Stderr, usage, "\n\n"); flag.PrintDefaults() }
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string) (err error) {
	var records []conformance.Record
	switch {
	case len(args) == 2 && args[0] == "recorded":
		for _, name := range []string{"real", "mutants"} {
			score, err := conformance.CompareRecorded(ctx, args[1], name)
			if err != nil {
				return err
			}
			show(name, score)
		}
		return nil
	case len(args) > 0 && (args[0] == "fresh" || args[0] == "seeds"):
		if records, err = makeRecords(args[1:], args[0] == "fresh"); err == nil {
			err = ask(ctx, records)
		}
	case len(args) > 0 && args[0] == "updates":
		return scoreUpdates(ctx, args[1:])
	case len(args) > 0 && args[0] == "crds":
		return scoreCRDs(ctx, args[1:])
	case len(args) > 3 && args[0] == "constraints":
		return scoreConstraints(ctx, args[1], args[2], args[3:])
	case len(args) > 1 && args[0] == "score":
		for _, path := range args[1:] {
			saved, readErr := conformance.ReadRecords(path, "")
			records, err = append(records, saved...), errors.Join(err, readErr)
		}
	default:
		err = errors.New(usage)
	}
	if err != nil {
		return err
	}
	if *table != "" {
		if err := os.WriteFile(*table, conformance.Table(records), 0o600); err != nil {
			return err
		}
	}
	score, err := conformance.Compare(ctx, records, nil)
	if *alpha {
		score, err = conformance.CompareAlpha(ctx, records)
	}
	if err == nil {
		show(fmt.Sprintf("%d objects", len(records)), score)
	}
	return err
}

func makeRecords(paths []string, mutate bool) (records []conformance.Record, err error) {
	if len(paths) == 0 {
		paths, _ = filepath.Glob("testdata/conformance/valid/*.yaml") // The pattern is well formed.
	}
	var seeds []json.RawMessage
	for _, path := range paths {
		objects, err := conformance.Objects(path)
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, objects...)
		for i, object := range objects {
			records = append(records, conformance.Record{Edit: conformance.FixtureName(path, i), Object: object, Verdicts: map[finding.Release]conformance.Answer{}})
		}
	}
	if !mutate {
		return records, nil
	}
	mutator, err := conformance.NewMutator(*seed, seeds, nil)
	if err != nil {
		return nil, err
	}
	records = make([]conformance.Record, *count)
	for i := range records {
		records[i] = mutator.Next()
	}
	return records, nil
}

func ask(ctx context.Context, records []conformance.Record) error {
	err := onServers(ctx, func(server *apiserver.Server) error {
		asker, err := conformance.NewAsker(ctx, server, nil)
		if err != nil {
			return err
		}
		return asker.AskAll(ctx, records)
	})
	if err != nil {
		return err
	}
	return saveLines(records)
}

// onServers runs the servers of -k, one at a time.
func onServers(ctx context.Context, use func(*apiserver.Server) error, flags ...string) error {
	wanted, err := finding.ParseReleases(*releases)
	if err != nil {
		return err
	}
	for release := range wanted.All() {
		own := flags
		if *alpha {
			own = conformance.AlphaFlags(release)
		}
		server, err := apiserver.Start(ctx, release, own...)
		if err != nil {
			return err
		}
		err = use(server)
		server.Stop()
		if err != nil {
			return fmt.Errorf("%s: %w", release, err)
		}
	}
	return nil
}

func show(title string, score *conformance.Score) {
	if *verbose {
		for _, d := range score.Differences {
			fmt.Println(d)
		}
	}
	fmt.Printf("\n%s\n%-8s %9s %8s %7s %13s %10s %6s %13s %12s\n", title,
		"release", "verdicts", "refused", "misses", "false alarms", "agreement", "drops", "missed drops", "false drops")
	row := func(name string, t conformance.Tally) {
		if t.Verdicts > 0 {
			fmt.Printf("%-8s %9d %8d %7d %13d %9.2f%% %6d %13d %12d\n",
				name, t.Verdicts, t.Refused, t.Misses, t.FalseAlarms, 100*t.Agreement(), t.Drops, t.MissedDrops, t.FalseDrops)
		}
	}
	for _, r := range slices.Sorted(maps.Keys(score.BuiltIn)) {
		row(r.String(), *score.BuiltIn[r])
	}
	row("all", score.Total())
	row("custom", score.Custom)
}
