// Command bench measures check against parsing alone and against kubeconform. See docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
)

var (
	from      = flag.String("from", "../shared/manifests/examples-2025", "the `folder` of manifests to repeat; our own fixtures where it is absent")
	documents = flag.Int("n", 20000, "the number of documents in the corpus")
	rounds    = flag.Int("rounds", 5, "how often each command runs; the best time counts")
	binary    = flag.String("kubelore", "", "the `program` to measure, in place of building it")
	earlier   = flag.String("earlier", "", "an earlier `program`, than which checking built-in kinds must be no slower")
	checkout  = flag.String("repository", "", "a `checkout` for Flux to measure, with the overlays, in place of the corpus")
	keep      = flag.String("dir", "", "a `folder` in which to leave the corpus, for profiling")
)

func main() {
	flag.Parse()
	var err error
	if flag.Arg(0) == "parse" {
		err = parseAlone(flag.Arg(1))
	} else {
		err = run(context.Background())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(ctx context.Context) (err error) {
	dir := *keep
	if dir == "" {
		if dir, err = os.MkdirTemp("", "kubelore-bench-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	b := bench{kubelore: *binary}
	b.self, err = os.Executable()
	if err != nil {
		return err
	}
	if b.kubelore == "" {
		b.kubelore = filepath.Join(dir, "kubelore")
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", b.kubelore, "./cmd/kubelore").CombinedOutput(); err != nil {
			return fmt.Errorf("go build: %w\n%s", err, out)
		}
	}
	if err := b.findPeer(ctx, filepath.Join(dir, "schemas")); err != nil {
		return err
	}
	if *checkout != "" {
		return errors.Join(b.repository(ctx, *checkout), b.overlays(ctx, filepath.Join(dir, "overlays")))
	}
	b.corpus, err = buildCorpus(dir, *from, *documents)
	if err != nil {
		return err
	}
	fmt.Printf("%d documents in %d files (%.1f MB) from %s; %d cores; best of %d\n",
		b.documents, b.fileCount, float64(b.bytes)/1e6, b.origin, runtime.NumCPU(), *rounds)
	return errors.Join(b.throughput(ctx, "files", b.files), b.throughput(ctx, "stream", b.stream),
		b.updates(ctx), b.startUp(ctx), b.operators(ctx), b.againstEarlier(ctx), b.scale(ctx))
}

type bench struct {
	corpus
	kubelore, self string
	peer           []string // kubeconform and its flags, if it is installed
}

// findPeer gives kubeconform local schemas only, so that it downloads nothing.
func (b *bench) findPeer(ctx context.Context, schemas string) error {
	path, _ := exec.LookPath("kubeconform")
	if path == "" {
		fmt.Println("kubeconform is not on PATH, so it is left out")
		return nil
	}
	if out, err := exec.CommandContext(ctx, b.kubelore, "docs", "1.34", "-o", "jsonschema", "--out", schemas).CombinedOutput(); err != nil {
		return fmt.Errorf("writing schemas: %w\n%s", err, out)
	}
	b.peer = []string{
		path, "-strict", "-ignore-missing-schemas", "-n", strconv.Itoa(max(4, runtime.NumCPU())),
		"-schema-location", filepath.Join(schemas, "{{.Group}}", "{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"),
	}
	return nil
}

func (b *bench) check(path, releases string) command {
	return command{"check -k " + releases, []string{b.kubelore, "check", path, "-k", releases, "--ignore-missing-schemas"}}
}

func (b *bench) withPeer(path string, commands ...command) []command {
	if b.peer == nil {
		return commands
	}
	return append(commands, command{"kubeconform", append(b.peer[:len(b.peer):len(b.peer)], path)})
}

func (b *bench) throughput(ctx context.Context, title, path string) error {
	parse := command{"parsing alone", []string{b.self, "parse", path}}
	costs, err := measure(ctx, "The corpus as "+title, *rounds, b.withPeer(path, b.check(path, "all"), b.check(path, "1.34"), parse))
	if err != nil {
		return err
	}
	atMost("CPU, -k all over parsing alone", costs[0].cpu/costs[2].cpu, 1.5)
	atMost("CPU, -k all over -k 1.34", costs[0].cpu/costs[1].cpu, 1.1)
	if b.peer != nil {
		atLeast("time, kubeconform over -k all", costs[3].wall/costs[0].wall, 2.5)
	}
	return nil
}

// updates compares the corpus with itself.
func (b *bench) updates(ctx context.Context) error {
	plain, against := b.check(b.files, "all"), b.check(b.files, "all")
	against.name, against.args = "with --against", append(against.args, "--against", b.files)
	costs, err := measure(ctx, "The corpus as files, against itself", *rounds, []command{against, plain})
	if err == nil {
		atMost("CPU, --against over a plain run", costs[0].cpu/costs[1].cpu, 2.3)
	}
	return err
}

func (b *bench) startUp(ctx context.Context) error {
	history := command{"history job", []string{b.kubelore, "history", "job"}}
	costs, err := measure(ctx, "One Deployment", 4**rounds, b.withPeer(b.deployment, b.check(b.deployment, "1.34"), history))
	if err == nil && b.peer != nil {
		atLeast("time, kubeconform over check", costs[2].wall/costs[0].wall, 2.5)
		atLeast("time, kubeconform over history job", costs[2].wall/costs[1].wall, 2.5)
	}
	return err
}

func (b *bench) operators(ctx context.Context) error {
	commands := []command{
		{"one Deployment", []string{b.kubelore, "check", b.deployment}},
		{"one ServiceMonitor", []string{b.kubelore, "check", b.monitor}},
		{"history servicemonitor", []string{b.kubelore, "history", "servicemonitor"}},
	}
	costs, err := measure(ctx, "All the releases of an operator", 4**rounds, commands)
	for i := 1; err == nil && i < len(costs); i++ {
		atMost(commands[i].name+" over the Deployment", costs[i].wall/costs[0].wall, 3)
		atMost("its peak memory in MB", costs[i].megabytes, 150)
	}
	return err
}

// againstEarlier allows a twentieth for noise.
func (b *bench) againstEarlier(ctx context.Context) error {
	if *earlier == "" {
		return nil
	}
	for _, input := range [][2]string{{"One Deployment", b.deployment}, {"The corpus as stream", b.stream}} {
		old := bench{kubelore: *earlier}
		before := old.check(input[1], "all")
		before.name = "the earlier program"
		now := b.check(input[1], "all")
		now.args = append(now.args, "--no-operators") // The corpus has a few custom resources.
		costs, err := measure(ctx, input[0]+", against the earlier program", 4**rounds, []command{now, before})
		if err != nil {
			return err
		}
		atMost("CPU over the earlier program's", costs[0].cpu/costs[1].cpu, 1.05)
	}
	return nil
}

func (b *bench) scale(ctx context.Context) error {
	for _, form := range [][3]string{{"files", b.files, b.tenfoldFiles}, {"stream", b.stream, b.tenfoldStream}} {
		tenfold := b.check(form[2], "all")
		tenfold.name = "ten times as much"
		costs, err := measure(ctx, "Ten times the corpus as "+form[0], min(*rounds, 3), []command{b.check(form[1], "all"), tenfold})
		if err != nil {
			return err
		}
		atMost("time, tenfold over the corpus", costs[1].wall/costs[0].wall, 11)
		atMost("peak memory in MB", costs[1].megabytes, 150)
	}
	return nil
}

func atMost(what string, got, limit float64)  { target(what, got, "at most", limit, got <= limit) }
func atLeast(what string, got, limit float64) { target(what, got, "at least", limit, got >= limit) }

func target(what string, got float64, bound string, limit float64, met bool) {
	outcome := "met"
	if !met {
		outcome = "MISSED"
	}
	fmt.Printf("  %-36s %7.2f  (%s %g: %s)\n", what, got, bound, limit, outcome)
}
