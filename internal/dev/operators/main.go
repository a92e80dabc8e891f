// Command operators writes the data of internal/schema/operators from the operators' repositories.
// See CONTRIBUTING.md.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/upstream"
)

const usage = `usage: go run ./internal/dev/operators [-data DIR] [-fetch] [-again] [-rules] [-v] REPOSITORIES [NAME...]

Adds the releases that the catalog lacks, for the named operators or for all, and prints them.
Then derives the constraints of the CEL rules that the catalog lacks.
The name community stands for the schemas of last resort.
REPOSITORIES is a folder of bare repositories, each at OWNER/NAME.git`

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := flag.NewFlagSet("operators", flag.ContinueOnError)
	dir := flags.String("data", filepath.Join("internal", "schema", "operators", "data"), "the catalog's folder")
	fetch := flags.Bool("fetch", false, "first clone or update each repository from GitHub")
	again := flags.Bool("again", false, "also read the releases that the catalog has, as after a change to a row")
	rulesAgain := flags.Bool("rules", false, "add no release, and derive all constraints anew, as after a change to a rules file")
	verbose := flags.Bool("v", false, "print each CEL rule that is still missing, and why")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() == 0 {
		return errors.New(usage)
	}
	folder := repositories{dir: flags.Arg(0), fetch: *fetch, fetched: map[string]bool{}}
	names := flags.Args()[1:]
	if len(names) == 0 {
		names = append(operators.Names(), communityName)
	}
	var failures []error
	for _, name := range names {
		if name == communityName {
			failures = append(failures, updateCommunity(ctx, folder, filepath.Join(*dir, "..", operators.CommunityFile), out))
			continue
		}
		pin, err := operators.ParsePin(name)
		if err != nil {
			return err
		}
		finder := upstream.Finder{Row: pin.Operator.Row, StandIn: true, Open: func(name string) (*git.Repository, error) {
			return folder.open(ctx, name)
		}}
		if !*rulesAgain {
			err = update(ctx, finder, filepath.Join(*dir, operators.FileName(finder.Row.Name)), *again, out)
		}
		if err == nil {
			err = ruleUpdate{finder: finder, dir: *dir, again: *again || *rulesAgain, verbose: *verbose, out: out}.run(ctx)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

// update rewrites an operator's file. If any release cannot be read or verified, the file stays as it is.
func update(ctx context.Context, finder upstream.Finder, path string, again bool, out io.Writer) error {
	var known *operators.Operator
	data, err := os.ReadFile(path)
	if err == nil && !again {
		known, err = operators.Load(finder.Row, data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; write it anew with -again", path, err)
	}
	result, err := generate(ctx, finder, known)
	if err != nil || bytes.Equal(data, result.data) {
		return err
	}
	_, _ = fmt.Fprintf(out, "- %s %s: %d CRDs and %d verdicts agree with the real ones.%s\n",
		finder.Row.Name, result.added, result.crds, result.verdicts, result.remarks())
	return os.WriteFile(path, result.data, 0o644)
}

func (r result) remarks() string {
	var text string
	if len(r.foreign) > 0 {
		text += " Left out, as not in its groups: " + strings.Join(r.foreign, ", ") + "."
	}
	if len(r.provisional) > 0 {
		text += " With an earlier patch of a component: " + strings.Join(r.provisional, ", ") + "."
	}
	return text
}

// repositories is a folder of bare repositories.
type repositories struct {
	dir     string
	fetch   bool
	fetched map[string]bool
}

func (r repositories) open(ctx context.Context, name string) (*git.Repository, error) {
	dir := filepath.Join(r.dir, name+".git")
	_, err := os.Stat(dir)
	if r.fetch && !r.fetched[name] {
		// Without files and history, even the largest is small. Git brings each file when it is read.
		args := []string{"clone", "--bare", "--depth=1", "--no-single-branch", "--filter=blob:none", "--quiet",
			"--", "https://github.com/" + name, dir}
		if err == nil {
			args = []string{"--git-dir=" + dir, "fetch", "--quiet", "--", "origin",
				"+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"}
		}
		cmd := exec.CommandContext(ctx, "git", args...)
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return nil, fmt.Errorf("fetching %s: %w", name, err)
		}
		r.fetched[name], err = true, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return git.Bare(dir), err
}
