// Package git reads files from the revisions of a repository, through the user's own git.
// It reads objects, and leaves the work tree alone.
package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// maxBytes limits one file.
const maxBytes = 256 << 20

// Repository is a repository, bare or not. The zero value is the one around the current directory.
type Repository struct {
	gitDir  string
	workDir string
	remote  *remote // nil for one that is on this machine

	environment []string // for git, or nil for ours
}

// Bare is the bare repository in a directory.
func Bare(dir string) *Repository { return &Repository{gitDir: dir} }

// NoRevisionError means that the repository does not have a revision.
type NoRevisionError struct{ Revision string }

func (e *NoRevisionError) Error() string { return fmt.Sprintf("git has no revision %q", e.Revision) }

// notAnOption refuses what git would take for an option. Each command also gets -- or --end-of-options.
func notAnOption(what, value string) error {
	if value == "" || strings.HasPrefix(value, "-") {
		return fmt.Errorf("the %s %q is empty or starts with a dash", what, value)
	}
	return nil
}

// Prefix is the path of the current directory within its repository. It is "" at the top, and in a bare one.
func (r *Repository) Prefix(ctx context.Context) (string, error) {
	if r.gitDir != "" {
		return "", nil
	}
	out, err := r.run(ctx, nil, "rev-parse", "--show-prefix")
	return strings.TrimSuffix(string(out), "\n"), err
}

// Tags lists the tags that match a pattern like v1.*.
func (r *Repository) Tags(ctx context.Context, pattern string) ([]string, error) {
	if err := notAnOption("pattern", pattern); err != nil {
		return nil, err
	}
	if r.remote != nil {
		return r.remoteTags(ctx, pattern)
	}
	out, err := r.run(ctx, nil, "tag", "--list", "--no-column", "--", pattern)
	return strings.Fields(string(out)), err
}

// File is a file of a revision.
type File struct {
	Path string // from the top of the repository
	// Object is equal for equal contents, except that a link's names its place.
	Object string
}

// List lists the files of a revision that are at or beneath any of the paths, which start at the top.
func (r *Repository) List(ctx context.Context, revision string, paths ...string) ([]File, error) {
	root, err := r.tree(ctx, revision)
	if err != nil {
		return nil, err
	}
	listing, err := r.run(ctx, nil, append([]string{"ls-tree", "-r", "-z", "--full-tree", root, "--"}, paths...)...)
	if err != nil {
		return nil, err
	}
	var files []File
	for row := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(row, "\t")
		switch fields := strings.Fields(about); { // mode, type, object
		case len(fields) != 3 || fields[1] != "blob":
		case fields[0] == "120000":
			files = append(files, File{name, root + ":" + name})
		default:
			files = append(files, File{name, fields[2]})
		}
	}
	return files, nil
}

func (r *Repository) tree(ctx context.Context, revision string) (string, error) {
	if err := notAnOption("revision", revision); err != nil {
		return "", err
	}
	if err := r.Fetch(ctx, revision); err != nil {
		return "", err
	}
	id, err := r.run(ctx, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", r.localName(revision)+"^{tree}")
	if errors.Is(err, errSilent) {
		return "", &NoRevisionError{revision}
	}
	return strings.TrimSpace(string(id)), err
}

// Read returns the contents of files. It follows links within their revision.
func (r *Repository) Read(ctx context.Context, files []File) ([][]byte, error) {
	if len(files) == 0 {
		return nil, nil
	}
	var request bytes.Buffer
	for _, f := range files {
		if strings.Contains(f.Object, "\n") {
			return nil, fmt.Errorf("%q: git cannot be asked for a name with a line break", f.Path)
		}
		request.WriteString(f.Object + "\n")
	}
	r.prefetch(ctx, files)
	out, err := r.run(ctx, &request, "cat-file", "--batch", "--follow-symlinks")
	if err != nil {
		return nil, err
	}
	contents, answer := make([][]byte, len(files)), bufio.NewReader(bytes.NewReader(out))
	for i, f := range files {
		contents[i], err = readBlob(answer)
		if err != nil {
			return nil, fmt.Errorf("%s %w", f.Path, err)
		}
	}
	return contents, nil
}

// readBlob takes one file from the answer of git cat-file --batch.
func readBlob(answer *bufio.Reader) ([]byte, error) {
	header, _ := answer.ReadString('\n')
	fields := strings.Fields(header)
	if strings.HasSuffix(header, " missing\n") {
		return nil, errors.New("is listed, but the repository lacks its contents")
	}
	if len(fields) != 3 || fields[1] != "blob" {
		return nil, errors.New("is not a file, or is a link that leads to no file of that revision")
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil || size > maxBytes {
		return nil, fmt.Errorf("is larger than the limit of %d MiB", maxBytes>>20)
	}
	data := make([]byte, size+1)
	if _, err := io.ReadFull(answer, data); err != nil {
		return nil, fmt.Errorf("was cut short: %w", err)
	}
	return data[:size], nil
}

var errSilent = errors.New("git failed without a message")

func (r *Repository) run(ctx context.Context, stdin io.Reader, args ...string) ([]byte, error) {
	global := []string{"--literal-pathspecs"}
	if r.gitDir != "" {
		global = append(global, "--git-dir="+r.gitDir)
	}
	cmd := exec.CommandContext(ctx, "git", append(global, args...)...)
	cmd.Stdin, cmd.Env = stdin, append(Environment(cmp.Or(r.workDir, ".")), "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	cmd.Dir = r.workDir
	if r.environment != nil {
		cmd.Env = r.environment
	}
	cmd.WaitDelay = time.Second // An interrupt does not wait for git's helpers.
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, cmp.Or(context.Cause(ctx), failure(string(exit.Stderr)))
	}
	return out, err
}

// failure picks the line that gives the cause from what git printed.
func failure(stderr string) error {
	for line := range strings.Lines(stderr) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "warning: ") {
			return fmt.Errorf("git: %s", Redacted(strings.TrimPrefix(line, "fatal: ")))
		}
	}
	return errSilent
}
