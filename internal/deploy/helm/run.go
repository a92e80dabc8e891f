package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// prepare makes, in a scratch directory, whatever helm is to be given in place of the user's own files.
func (h *runner) prepare(scratch string) (err error) {
	h.dir, err = filepath.Abs(h.Chart) // So it is never taken for a flag, or for a chart of a repository.
	// Behind a fence helm gets a copy, which has no link and no .git for a template to read.
	if len(h.asked) > 0 || len(h.parts) > 1 || h.options.Files.Fence.Closed() || len(h.options.Files.Edited) > 0 {
		h.dir = filepath.Join(scratch, "chart")
		for i := 0; i < len(h.parts) && err == nil; i++ {
			err = h.copyRewording(h.parts[i])
		}
	}
	h.arguments = []string{"--namespace=" + cmp.Or(h.Namespace.Value, "default")}
	if !h.SkipCRDs {
		h.arguments = append(h.arguments, "--include-crds")
	}
	for i, values := range h.Values {
		if values.File == "" {
			values.File = filepath.Join(scratch, fmt.Sprintf("values-%d.json", i))
			err = cmp.Or(err, os.WriteFile(values.File, values.Node.JSON(), 0o600))
		}
		h.arguments = append(h.arguments, "--values="+valuesArgument(values.File))
	}
	for _, p := range h.Set {
		flag := "--set="
		if p.IsString {
			flag = "--set-string="
		}
		h.arguments = append(h.arguments, flag+p.argument())
	}
	return err
}

// valuesArgument keeps helm from taking the name of a file for a URL, for stdin, or at a comma for two names.
func valuesArgument(file string) string {
	if !filepath.IsAbs(file) && !strings.Contains(file, "://") && (file == "-" || strings.Contains(file, ":")) {
		file = "./" + file
	}
	return `"` + strings.ReplaceAll(file, `"`, `""`) + `"`
}

func (h *runner) run(ctx context.Context, releases finding.Releases) (rendering, error) {
	release := releases.Newest()
	apis := append(h.options.APIs(release), h.ownAPIs...)
	for _, name := range h.asked {
		if slices.Contains(apis, name) {
			apis = append(apis, name+servedSuffix)
		}
	}
	version := cmp.Or(h.options.Versions[release], release.String()+".0")
	// Windows limits a command line to 32,767 characters, so the names share one flag.
	stdout, complaint, err := runHelm(ctx, h.program, slices.Concat(
		[]string{"template", "--kube-version=" + version, "--api-versions=" + strings.Join(apis, ",")},
		h.arguments, []string{"--", cmp.Or(h.Name.Value, "release-name"), h.dir})...)
	if complaint != "" || err != nil {
		return rendering{releases: releases, failure: h.complaint(complaint, version)}, err
	}
	return rendering{releases: releases, documents: documents(stdout)}, nil
}

// timeLimit ends a template that loops. The largest public charts take a few seconds.
const timeLimit = 2 * time.Minute

// runHelm gives helm's output, or why it refused. An error means that it could not be run to its end.
func runHelm(ctx context.Context, program string, args ...string) (output []byte, complaint string, err error) {
	limited, stop := context.WithTimeout(ctx, timeLimit)
	defer stop()
	var stdout, stderr cappedBuffer
	cmd := exec.CommandContext(limited, program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err = cmd.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil || ctx.Err() != nil:
		return stdout.data, "", ctx.Err()
	case stdout.overflowed:
		return nil, "its output is " + errTooLarge.Error(), nil
	case limited.Err() != nil:
		return nil, fmt.Sprintf("it ran longer than the limit of %s", timeLimit), nil
	case exited:
		return nil, cmp.Or(strings.TrimSpace(string(stderr.data)), exit.Error()), nil
	}
	return nil, "", err
}

// cappedBuffer holds no more than one document may have.
type cappedBuffer struct {
	data       []byte
	overflowed bool
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if len(b.data)+len(more) > tree.MaxDocumentBytes {
		b.overflowed = true
		return 0, errTooLarge
	}
	b.data = append(b.data, more...)
	return len(more), nil
}
