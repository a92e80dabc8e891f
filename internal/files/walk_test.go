package files_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/files"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func list(t *testing.T, w files.Walker, root string) (read, skipped []string) {
	t.Helper()
	w.FS = files.Disk(files.Around(files.Trusted))
	top, err := w.FS.Add(root)
	must(t, err)
	all, err := w.Walk(top)
	must(t, err)
	for _, f := range all {
		path := filepath.ToSlash(w.FS.Name(f.Path))
		if f.Name != "" {
			path = filepath.ToSlash(f.Name)
		}
		if f.Skipped == "" {
			read = append(read, path)
		} else {
			skipped = append(skipped, path+": "+f.Skipped)
		}
	}
	return read, skipped
}

func TestGitignoreAgreesWithGit(t *testing.T) {
	git := testenv.Program(t, "git")
	t.Chdir(t.TempDir())
	must(t, exec.CommandContext(t.Context(), git, "init", "-q").Run())
	for _, dir := range []string{".", "a", "a/b", "a/b/c", "b", "x y", "{a,b}"} {
		for _, name := range []string{"a.yaml", "b.json", "#c.yaml", "é.yml", "1.yaml", "-.yaml", "].yaml"} {
			write(t, filepath.Join(dir, name), "")
		}
	}
	write(t, "a/.gitignore", "!b.json\r\n/é.yml\r\n")
	for _, patterns := range append([]string{
		"*.json", "/a.yaml", "b/", "/b", "a/b", "a/*", "a/**", "**/c", "a/**/a.yaml", "b/**\n!b/a.yaml", "b/\n!b/a.yaml", "*\n!*/\n!a.yaml",
		"#c.yaml", `\#c.yaml`, "x y  ", "{a,b}", "[ab].*", "[!a].json", "?.yaml", "a.yaml/", "*/a.yaml", "\uFEFFb\r\n", "[",
		"./a.yaml", "./b/", "[[:digit:]].yaml", "[![:alpha:]].*", "[[:punct:]1].yaml", "[[:nothing:]a].yaml", "[]].yaml", "[a-].yaml",
		"a[!x]b/c", "a[/]b", "***/c", "a/***", `a.yaml\`,
	}, randomPatterns(60)...) {
		write(t, ".gitignore", patterns)
		for _, root := range []string{".", "a"} {
			if root != "." && exec.CommandContext(t.Context(), git, "check-ignore", "-q", root).Run() == nil {
				continue // A directory that is named is read.
			}
			out, err := exec.CommandContext(t.Context(), git, "ls-files", "-z", "--others", "--exclude-per-directory=.gitignore", root).Output()
			must(t, err)
			want := slices.DeleteFunc(strings.Split(string(out), "\x00"), func(name string) bool { return name == "" || strings.HasSuffix(name, ".gitignore") })
			got, _ := list(t, files.Walker{}, root)
			slices.Sort(got)
			if !slices.Equal(want, got) {
				t.Errorf("%q under %s (-git +ours):\n%s", patterns, root, cmp.Diff(want, got))
			}
		}
	}
}

func randomPatterns(n int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields(`a b 1 .yaml / / * * ** [ ] - ! ^ [a-c] [!a] [[:alnum:]] [z-a] \ ./ {a,b}`)
	patterns := make([]string, n)
	for i := range patterns {
		for range 1 + random.IntN(4) {
			patterns[i] += pieces[random.IntN(len(pieces))]
		}
		patterns[i] += []string{"", "*"}[random.IntN(2)]
	}
	return patterns
}

func TestWhatGitTracksIsNotIgnored(t *testing.T) {
	git := testenv.Program(t, "git")
	t.Chdir(t.TempDir())
	for _, name := range []string{"d/kept-secret.yaml", "d/local-secret.yaml", "out/deep/kept.yaml", "out/deep/built.yaml", "out/other/a.yaml"} {
		write(t, name, "")
	}
	write(t, ".gitignore", "*-secret.yaml\nout/\n")
	must(t, exec.CommandContext(t.Context(), git, "init", "-q").Run())
	must(t, exec.CommandContext(t.Context(), git, "add", "-f", "d/kept-secret.yaml", "out/deep/kept.yaml").Run())
	for root, want := range map[string][]string{".": {"d/kept-secret.yaml", "out/deep/kept.yaml"}, "d": {"d/kept-secret.yaml"}} {
		if read, _ := list(t, files.Walker{}, root); !slices.Equal(read, want) {
			t.Errorf("under %s: read %v, want %v", root, read, want)
		}
	}
	t.Setenv("PATH", t.TempDir())
	w := files.Walker{FS: files.Disk(files.Around(files.Trusted))}
	if _, err := w.Walk("."); err != nil || len(w.Notes) != 1 {
		t.Errorf("without git there are the notes %q: %v", w.Notes, err)
	}
}

func TestLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "repo/z/a.yaml", "")
	write(t, "outside/b.yaml", "")
	for link, target := range map[string]string{
		"repo/alias": "z", "repo/z/up": "../..", "repo/out": "../outside", "outside/back": "../repo", "repo/gone.yaml": "nowhere", "repo/self.yaml": "self.yaml",
	} {
		must(t, os.Symlink(target, link))
	}
	read, skipped := list(t, files.Walker{}, "repo")
	want := [][]string{
		{"repo/z/a.yaml", "repo/out/b.yaml"},
		{"repo/gone.yaml: a broken link", "repo/self.yaml: a broken link", "repo/z/up: a link to a directory that contains it"},
	}
	if diff := cmp.Diff(want, [][]string{read, skipped}); diff != "" {
		t.Error(diff)
	}
}

func TestExcludes(t *testing.T) {
	top := t.TempDir()
	write(t, filepath.Join(top, "repo", "test", "a.yaml"), "")
	write(t, filepath.Join(top, "repo", "b.yaml"), "")
	write(t, filepath.Join(top, "here", "keep"), "")
	t.Chdir(filepath.Join(top, "here"))
	for _, pattern := range []string{"test", "test/", "test/*.yaml", "./test", "**/test/**", "../repo/test", "a.*", files.RealPath("../repo/test")} {
		exclude, err := files.NewPatterns(".", []string{pattern})
		must(t, err)
		if read, _ := list(t, files.Walker{Exclude: exclude}, "../repo"); !slices.Equal(read, []string{"../repo/b.yaml"}) {
			t.Errorf("excluding %s leaves %v", pattern, read)
		}
	}
}
