// Command deployers holds kubelore's renderings to the real Flux and Argo CD, on generated repositories.
// It needs flux and helm, or argocd, redis-server, helm and kustomize, and a kube-apiserver. See CONTRIBUTING.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
)

// deployer is a real program, and the generator of repositories for it.
type deployer struct {
	generate func(seed uint64) *repository
	start    func(context.Context, *cluster) (oracle, error)
}

var deployers = map[string]deployer{"flux": {generateFlux, startFlux}, "argo": {generateArgo, startArgo}}

var (
	first = flag.Uint64("seed", 1, "of the first repository; the others count on from there")
	count = flag.Uint64("n", 500, "the number of repositories")
	table = flag.String("table", "", "a `file` in which to keep the real answers, as the test reads them")
	keep  = flag.String("dir", "", "a `folder` in which to leave the repositories on which the two differ")
)

func main() {
	flag.Parse()
	d, isKnown := deployers[flag.Arg(0)]
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := errors.New("usage: go run ./internal/dev/deployers [flags] flux|argo")
	if isKnown {
		err = d.compare(ctx)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func (d deployer) compare(ctx context.Context) (err error) {
	c, err := startCluster(ctx)
	if err != nil {
		return err
	}
	defer c.Stop()
	ask, err := d.start(ctx, c)
	if err != nil {
		return err
	}
	root, err := filepath.Abs(cmp.Or(*keep, filepath.Join(filepath.Dir(c.kubeconfig), "repositories")))
	if err != nil {
		return err
	}
	rows, agreed, failed := []byte("seed\tfiles\tanswer\n"), 0, 0
	for seed := *first; seed < *first+*count; seed++ {
		r, dir := d.generate(seed), filepath.Join(root, strconv.FormatUint(seed, 10))
		theirs, ours, err := bothAnswers(ctx, ask, r, dir)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		rows = fmt.Appendf(rows, "%d\t%s\t%s\n", seed, r.digest(), theirs.digest())
		if theirs.failure != "" {
			failed++
		}
		if theirs.digest() != ours.digest() {
			fmt.Printf("seed %d differs\n%s%s", seed, theirs.beyond(ours, "  real:"), ours.beyond(theirs, "  ours:"))
			continue
		}
		agreed++
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	fmt.Printf("kubelore agrees on %d of %d repositories. The real program fails on %d.\n", agreed, *count, failed)
	if *table != "" {
		return os.WriteFile(*table, rows, 0o600)
	}
	return nil
}

func bothAnswers(ctx context.Context, ask oracle, r *repository, dir string) (theirs, ours answer, err error) {
	if err := r.write(dir); err != nil {
		return theirs, ours, err
	}
	if ours, err = ourAnswer(ctx, r, dir); err != nil {
		return theirs, ours, err
	}
	theirs, err = ask(ctx, r, dir)
	return theirs, ours, err
}

// beyond has a line for each thing that an answer has and another lacks.
func (a answer) beyond(other answer, label string) (text string) {
	if a.failure != "" {
		return fmt.Sprintf("%s fails: %q\n", label, a.failure)
	}
	for _, o := range a.objects {
		if other.failure == "" && !slices.Contains(other.objects, o) {
			text += fmt.Sprintln(label, o)
		}
	}
	return text
}
