package deploy

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// environmentAt guesses the environment of a directory that no controller deploys, from its path in the repository.
func (r *reader) environmentAt(dir string) *object.Environment {
	if known := r.environments[dir]; known != nil {
		return known
	}
	inside := filepath.Join(dir, "any")
	e := &object.Environment{Name: r.testDirectoryOf(inside), IsTest: true}
	if e.Name == "" {
		e = &object.Environment{Name: cmp.Or(object.EnvironmentIn(relativeTo(r.rootsOf(inside)[0], dir)), object.DefaultEnvironment)}
	}
	r.environments[dir] = e
	return e
}

// testDirectoryIn is a slash-separated path up to its first directory of tests, or "".
func testDirectoryIn(dir string) string {
	elements := strings.Split(dir, "/")
	for i, name := range elements {
		isTests := slices.Contains(strings.Fields("test tests testdata e2e fixtures kuttl chainsaw"), strings.Trim(name, "._")) ||
			strings.HasSuffix(name, "-test") && strings.HasPrefix(name, ".") || strings.HasSuffix(name, "-tests")
		if isTests && (i == 0 || !object.IsEnvironmentsDirectory(elements[i-1])) {
			return path.Join(elements[:i+1]...)
		}
	}
	return ""
}

// testDirectoryOf names the directory of tests that a file lies in, or is "". Only what lies below a named path counts,
// since a user who names a directory of tests asks about that as it is.
func (r *reader) testDirectoryOf(file string) string {
	roots := r.rootsOf(file)
	base := roots[0]
	for _, root := range roots {
		if files.Within(root, base) {
			base = root
		}
	}
	tests := testDirectoryIn(relativeTo(base, filepath.Dir(file)))
	if tests == "" || r.hasStagesBeside(filepath.Join(base, tests)) {
		return ""
	}
	return relativeTo(roots[0], filepath.Join(base, tests))
}

// hasStagesBeside reports whether a directory named test is a stage, like the prod beside it.
func (r *reader) hasStagesBeside(dir string) bool {
	return filepath.Base(dir) == "test" && slices.ContainsFunc([]string{"prod", "production", "staging"}, func(stage string) bool {
		return r.fs.IsDir(filepath.Join(filepath.Dir(dir), stage))
	})
}

// environment is that of the expansion's entry point, which its renderings share unless their deployer names another.
func (x *expansion) environment() *object.Environment {
	top, dir := x.checkout.Roots[0], filepath.Dir(x.entry.main().Path)
	e := *x.environmentAt(dir)
	if c := x.entry.values; c != nil && c.isTest {
		return &object.Environment{Name: relativeTo(top, strings.TrimSuffix(c.file, filepath.Ext(c.file))), IsTest: true}
	} else if c != nil && c.environment != "" && !e.IsTest {
		e.Name = c.environment
	}
	i := slices.IndexFunc(x.results, func(r *result) bool { return r.job != nil && r.job.deployer.Controller != object.AnyTool })
	if i < 0 || e.IsTest {
		return &e
	}
	e.IsCluster = true
	switch isNamed := x.entry.values != nil && x.entry.values.environment != ""; {
	case x.results[i].job.deployer.Controller == object.Flux && !isNamed:
		e.Name = strings.TrimSuffix(relativeTo(top, cmp.Or(x.syncedDir, dir)), "/flux-system")
		if e.Name == "." {
			e.Name = "flux-system"
		}
	case e.Name == object.DefaultEnvironment:
		e.Name = "in-cluster"
	}
	return &e
}
