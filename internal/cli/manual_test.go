package cli_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// example is a "$ command" of a console block, with the lines shown under it.
type example struct {
	line    int
	command string
	shown   []string
}

func examplesOf(page string) []example {
	var all []example
	inConsole, margin := false, ""
	for i, line := range strings.Split(page, "\n") {
		if fence, isFence := strings.CutPrefix(strings.TrimSpace(line), "```"); isFence {
			inConsole = fence == "console"
			margin, _, _ = strings.Cut(line, "`")
			continue
		}
		if !inConsole {
			continue
		}
		line = strings.TrimPrefix(line, margin)
		if command, ok := strings.CutPrefix(line, "$ "); ok || all == nil {
			all = append(all, example{line: i + 1, command: command})
		} else if last := &all[len(all)-1]; strings.HasSuffix(last.command, `\`) {
			last.command += "\n" + line
		} else if text := strings.TrimSpace(line); text != "" && text != "..." {
			last.shown = append(last.shown, text)
		}
	}
	return all
}

// firstMissing returns the first shown line that the output does not have in that order. In a line, ... is any text.
func firstMissing(shown []string, output string) string {
	lines := strings.Split(output, "\n")
	for _, want := range shown {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*") + "$")
		for len(lines) > 0 && !pattern.MatchString(strings.TrimSpace(lines[0])) {
			lines = lines[1:]
		}
		if len(lines) == 0 {
			return want
		}
		lines = lines[1:]
	}
	return ""
}

// TestManual runs the console blocks of the README and the docs. Each page has its own copy of the examples.
func TestManual(t *testing.T) {
	shell, root := testenv.Program(t, "sh"), testenv.Root(t)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	readme, _ := filepath.Glob(filepath.Join(root, "README.md"))
	if pages = append(pages, readme...); len(pages) == 0 {
		t.Fatal("found no pages")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir, home := scratchCheckout(t, root), t.TempDir()
			for _, e := range examplesOf(string(text)) {
				if strings.Contains(e.command, "helm ") {
					testenv.Program(t, "helm")
				}
				ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
				cmd := exec.CommandContext(ctx, shell, "-c", e.command)
				cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home), time.Second
				output, err := cmd.CombinedOutput()
				cancel()
				exit, _ := errors.AsType[*exec.ExitError](err)
				showsError := len(e.shown) > 0 && strings.HasPrefix(e.shown[0], "kubelore: ")
				if err != nil && (exit == nil || exit.ExitCode() != 1) && !showsError {
					t.Errorf("line %d: %s: %v\n%s", e.line, e.command, err, output)
				} else if missing := firstMissing(e.shown, string(output)); missing != "" {
					t.Errorf("line %d: %s\ndoes not print: %s\nIt prints:\n%s", e.line, e.command, missing, output)
				}
			}
		})
	}
}

// scratchCheckout looks like the root of the repository to the examples, which may write in it.
func scratchCheckout(t *testing.T, root string) string {
	dir := t.TempDir()
	err := errors.Join(
		os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(root, "examples"))),
		os.CopyFS(filepath.Join(dir, "docs"), os.DirFS(filepath.Join(root, "docs"))),
		os.Symlink(filepath.Join(root, ".git"), filepath.Join(dir, ".git")),
	)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestManualNoticesStaleOutput(t *testing.T) {
	examples := examplesOf("```sh\n$ not run\n```\n```console\n$ kubelore a \\\n  b\none ... three\n...\nfour\n```\n")
	if len(examples) != 1 || examples[0].command != "kubelore a \\\n  b" {
		t.Fatalf("got %+v", examples)
	}
	for output, want := range map[string]string{"one two three\nx\n  four\n": "", "four\none two three": "four", "one two": "one ... three"} {
		if got := firstMissing(examples[0].shown, output); got != want {
			t.Errorf("in %q, missing %q, want %q", output, got, want)
		}
	}
}

// TestLibraryPage holds the page's Go block to the example that is compiled and run.
func TestLibraryPage(t *testing.T) {
	page, pageErr := os.ReadFile(testenv.Root(t, "docs", "library.md"))
	blocks := strings.Split(string(page), "```go\n")[1:]
	examples := []string{"example_test.go", "check/example_check_test.go"}
	if pageErr != nil || len(blocks) != len(examples) {
		t.Fatalf("the page has %d examples: %v", len(blocks), pageErr)
	}
	for i, file := range examples {
		source, err := os.ReadFile(testenv.Root(t, file))
		block, _, _ := strings.Cut(blocks[i], "```")
		if !strings.Contains(strings.ReplaceAll(string(source), "\n\t", "\n"), block) {
			t.Errorf("%s (%v) does not contain:\n%s", file, err, block)
		}
	}
}
