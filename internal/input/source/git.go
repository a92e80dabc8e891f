package source

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// git opens git:REF:PATH through the user's own git, which reads objects and leaves the work tree alone.
// PATH is relative to the current directory, like any other path on the command line.
func (o *Opener) git(ctx context.Context, source string) ([]entry, error) {
	ref, dir, ok := strings.Cut(strings.TrimPrefix(source, "git:"), ":")
	if !ok || ref == "" || strings.HasPrefix(ref, "-") {
		return nil, fmt.Errorf("%s: want git:REF:PATH, such as git:main:config/crd", source)
	}
	if filepath.IsAbs(dir) {
		if cwd, err := os.Getwd(); err == nil {
			if rel, err := filepath.Rel(cwd, dir); err == nil {
				dir = rel
			}
		}
	}
	dir = path.Clean(filepath.ToSlash(dir))
	if strings.ContainsAny(ref, "*?[") {
		return o.gitTags(ctx, source, ref, dir)
	}
	files, err := gitFiles(ctx, ref, dir)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", source, err)
	case len(files) == 1 && files[0].rel == "":
		return single(files[0].name, files[0].read), nil
	}
	return o.folder(source, files), nil
}

func (o *Opener) gitTags(ctx context.Context, source, pattern, dir string) ([]entry, error) {
	out, err := runGit(ctx, nil, "tag", "--list", "--no-column", "--", pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	tags := strings.Fields(string(out))
	if len(tags) == 0 {
		return nil, fmt.Errorf("%s: no tag matches %s; a shallow clone needs git fetch --tags", source, pattern)
	}
	slices.SortFunc(tags, compareVersions)
	var entries []entry
	for _, tag := range tags {
		entries = append(entries, entry{tag, func(note notes) (*openapi.Document, error) {
			name := "git:" + tag + ":" + dir
			files, err := gitFiles(ctx, "refs/tags/"+tag, dir)
			if errors.Is(err, errNotInRevision) {
				return nil, absentError{name}
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return merge(name, files, note)
		}})
	}
	return entries, nil
}

var errNotInRevision = errors.New("that revision has no such path")

// absentError lets a series pass over the tags from before a path existed.
type absentError struct{ name string }

func (e absentError) Error() string { return e.name + ": " + errNotInRevision.Error() }
func (e absentError) Unwrap() error { return openapi.ErrNoSpec }

// gitFiles reads the specs under a path. If the path is a file, it gives that one with an empty rel.
func gitFiles(ctx context.Context, ref, dir string) ([]file, error) {
	id, err := runGit(ctx, nil, "rev-parse", "--verify", "--quiet", ref+"^{tree}")
	if errors.Is(err, errSilent) {
		return nil, fmt.Errorf("git has no revision %q; in a CI checkout, fetch it first and try origin/%s", ref, strings.TrimPrefix(ref, "origin/"))
	}
	if err != nil {
		return nil, err
	}
	root := strings.TrimSpace(string(id))
	listing, err := runGit(ctx, nil, "ls-tree", "-r", "-z", "--name-only", root, "--", dir)
	if err != nil {
		return nil, err
	}
	if len(listing) == 0 {
		return nil, errNotInRevision
	}
	var files []file
	var request bytes.Buffer
	for name := range strings.SplitSeq(strings.TrimSuffix(string(listing), "\x00"), "\x00") {
		rel := strings.TrimPrefix(name, dir+"/")
		if name == dir {
			rel = ""
		} else if !hasSpecExtension(name) || slices.ContainsFunc(strings.Split(rel, "/"), isHidden) {
			continue
		}
		if strings.Contains(name, "\n") {
			return nil, fmt.Errorf("%q: git cannot be asked for a name with a line break", name)
		}
		files = append(files, file{rel: rel, name: "git:" + strings.TrimPrefix(ref, "refs/tags/") + ":" + name})
		request.WriteString(root + ":./" + name + "\n")
	}
	blobs, err := runGit(ctx, &request, "cat-file", "--batch", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	return files, readBlobs(files, bufio.NewReader(bytes.NewReader(blobs)))
}

func isHidden(name string) bool { return name != ".." && strings.HasPrefix(name, ".") }

// readBlobs gives each file its part of the answer of git cat-file --batch.
func readBlobs(files []file, answer *bufio.Reader) error {
	for i := range files {
		header, _ := answer.ReadString('\n')
		fields := strings.Fields(header)
		if len(fields) != 3 || fields[1] != "blob" {
			return fmt.Errorf("%s is not a file, or is a link that leads to no file of that revision", files[i].name)
		}
		size, err := strconv.Atoi(fields[2])
		if err != nil || size > maxBytes {
			return fmt.Errorf("%s: %w", files[i].name, cmp.Or(err, errTooLarge))
		}
		data := make([]byte, size+1)
		if _, err := io.ReadFull(answer, data); err != nil {
			return fmt.Errorf("%s: %w", files[i].name, err)
		}
		files[i].read = func() ([]byte, error) { return data[:size], nil }
	}
	return nil
}

var errSilent = errors.New("git failed without a message")

func runGit(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs"}, args...)...)
	cmd.Stdin = stdin
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		message, _, _ := strings.Cut(strings.TrimSpace(string(exit.Stderr)), "\n")
		if message == "" {
			return nil, errSilent
		}
		return nil, fmt.Errorf("git: %s", strings.TrimPrefix(message, "fatal: "))
	}
	return out, err
}

// WorkTreePath is where a file that came from git:REF:PATH is in a checkout. Other names stay as they are.
func WorkTreePath(name string) string {
	if rest, ok := strings.CutPrefix(name, "git:"); ok {
		_, name, _ = strings.Cut(rest, ":")
	}
	return name
}
