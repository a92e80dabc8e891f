package argo

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// git is the generator of the directories or the files of a repository.
func (x *expander) git(ctx context.Context, settings object.Part) (all []parameters, failure *object.Failure) {
	entries, isFiles := settings.Node.Get("directories").List(), false
	if len(entries) == 0 {
		entries, isFiles = settings.Node.Get("files").List(), true
	}
	root, failure := x.repositoryOf(ctx, settings, entries)
	if failure != nil {
		return nil, failure
	}
	found := map[string]bool{}
	for _, isExclusion := range []bool{false, true} {
		for _, entry := range entries {
			if entry.Get("exclude").True() == isExclusion {
				for _, name := range x.match(root, entry.Get("path").Str(), isFiles) {
					found[name] = !isExclusion
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		if !found[name] {
			continue
		}
		sets, failure := x.parametersAt(root, name, isFiles, settings)
		if failure != nil {
			return nil, failure
		}
		all = append(all, sets...)
	}
	return all, nil
}

// repositoryOf finds the generator's repository by any of its paths. A pattern that matches nothing there is no fault.
func (x *expander) repositoryOf(ctx context.Context, settings object.Part, entries []tree.Node) (root string, failure *object.Failure) {
	address := addressOf(settings.Node.Get("repoURL").Str(), object.TextOf(settings.Node.Get("revision")))
	failure = broken(settings.Of, settings.Node, "a git generator needs directories or files")
	for i := len(entries) - 1; i >= 0 && failure != nil; i-- {
		fixed, _ := doublestar.SplitPattern(entries[i].Get("path").Str())
		root, failure = x.Locate(ctx, address, fixed, settings.Of.At(entries[i].Get("path")))
		if first, _, isNested := strings.Cut(fixed, "/"); failure != nil && isNested {
			if top, other := x.Locate(ctx, address, first, failure.Place); other == nil {
				return top, nil
			}
		}
	}
	return root, failure
}

// match lists the names that a pattern selects. For directories a star never crosses a slash. For files it does,
// as in git ls-files, unless the controller has the newer globbing switched on.
func (x *expander) match(root, pattern string, isFiles bool) (names []string) {
	var isMatch func(name string) bool
	glob, wanted := pattern, files.Regular
	switch mode, _ := setting(x.Job, "argocd-cmd-params-cm", "applicationsetcontroller.enable.new.git.file.globbing"); {
	case !isFiles:
		for strings.Contains(glob, "**") {
			glob = strings.ReplaceAll(glob, "**", "*")
		}
		wanted, isMatch = files.Directory, func(name string) bool {
			isMatch, _ := path.Match(pattern, name) // A bad pattern matches nothing.
			return isMatch && !strings.Contains("/"+name, "/.")
		}
	case mode == "true":
		glob, isMatch = path.Clean(pattern), func(string) bool { return true }
	default:
		pattern = path.Clean(pattern)
		fixed, _ := doublestar.SplitPattern(pattern)
		literal := strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern)
		glob, isMatch = path.Join(fixed, "**"), func(name string) bool {
			return matchesAcrossSlashes(literal, name) || strings.HasPrefix(name, pattern+"/") || pattern == "."
		}
	}
	for _, entry := range x.Files().Glob(root, glob) {
		isWanted := entry.Kind == wanted || isFiles && entry.Kind == files.Link
		if isWanted && isMatch(entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}

func (x *expander) parametersAt(root, name string, isFile bool, settings object.Part) ([]parameters, *object.Failure) {
	sets, dir := []parameters{{values: map[string]any{}}}, name
	if isFile {
		file, failure := x.ReadFile(files.Under(root, name), settings.Of.At(settings.Node))
		if failure != nil {
			return nil, failure
		}
		x.read, dir = append(x.read, file.Path), path.Dir(name)
		switch top := file.Root(); {
		case top == nil || file.First().Entry().Root != nil && top.Is(tree.Null):
		case top.Is(tree.Map) || top.Is(tree.List):
			sets = listed(file.First(), top)
		default:
			return nil, object.Failed(file.First().Home, fmt.Errorf("the %s takes its parameters from %s, which is not a YAML map or list", x.Label(), file.Name))
		}
	}
	for i := range sets {
		sets[i].values = x.shaped(sets[i].values)
		x.addPath(sets[i].values, settings.Node.Get("pathParamPrefix").Str(), dir, name, isFile)
		if failure := x.addValues(&sets[i], settings); failure != nil {
			return nil, failure
		}
	}
	return sets, nil
}

// addPath names the parts of a path as the set's kind of template does.
func (x *expander) addPath(values map[string]any, prefix, dir, name string, isFile bool) {
	about := map[string]any{"basename": path.Base(dir), "basenameNormalized": normalized(path.Base(dir))}
	if isFile {
		about["filename"], about["filenameNormalized"] = path.Base(name), normalized(path.Base(name))
	}
	segments := strings.Split(dir, "/")
	if x.usesGo {
		about["path"], about["segments"] = dir, segments
		values[cmp.Or(prefix, "path")] = about
		if prefix != "" {
			values[prefix] = map[string]any{"path": about}
		}
		return
	}
	key := strings.TrimPrefix(prefix+".path", ".")
	for part, value := range about {
		values[key+"."+part] = value
	}
	values[key] = dir
	for i, segment := range segments {
		values[key+"["+strconv.Itoa(i)+"]"] = segment
	}
}
