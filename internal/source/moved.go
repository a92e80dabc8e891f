package source

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
)

// pathsAt finds, for each revision of a series, where it has the CRDs, from the top of the repository. The source may name
// several paths with commas between them, and the first that a revision has counts. A revision with none of them is searched
// for the files of its nearest neighbour. The path is "" where nothing is found.
func (s gitSource) pathsAt(ctx context.Context, revisions []string) ([]string, error) {
	paths, listings := make([]string, len(revisions)), make([][]git.File, len(revisions))
	candidates := []string{s.fromTop}
	if strings.Contains(s.dir, ",") {
		for dir := range strings.SplitSeq(s.dir, ",") {
			candidates = append(candidates, path.Join(s.prefix, dir))
		}
	}
	for i, revision := range revisions {
		for _, candidate := range candidates {
			listed, err := s.repository.List(ctx, revision, candidate)
			if err != nil {
				return nil, err
			}
			if len(listed) > 0 {
				paths[i], listings[i] = candidate, listed
				break
			}
		}
	}
	follow := func(i, neighbour int) error {
		if paths[i] != "" || paths[neighbour] == "" {
			return nil
		}
		all, err := s.repository.List(ctx, revisions[i], ".")
		paths[i], listings[i] = movedTo(paths[neighbour], listings[neighbour], all)
		return err
	}
	var err error
	for i := len(revisions) - 2; i >= 0 && err == nil; i-- {
		err = follow(i, i+1)
	}
	for i := 1; i < len(revisions) && err == nil; i++ {
		err = follow(i, i-1)
	}
	return paths, err
}

// movedTo finds among all the files of a revision the folder that has the most of the files which another revision has at a path.
// If that path is a file, it finds the file. Of equal folders it takes the one whose path is most like the other.
func movedTo(from string, known, all []git.File) (to string, files []git.File) {
	names := map[string]bool{}
	for _, f := range known {
		// These files are in many folders, and hold no CRD.
		name := path.Base(f.Path)
		isGeneric := slices.Contains([]string{"kustomization", "kustomizeconfig", "Chart", "values"}, withoutExtension(name))
		names[name] = hasSpecExtension(name) && !isGeneric
	}
	isFile := len(known) == 1 && known[0].Path == from
	matches := map[string][]git.File{}
	for _, f := range all {
		if place := path.Dir(f.Path); names[path.Base(f.Path)] && !slices.ContainsFunc(strings.Split(place, "/"), isForeignFolder) {
			if isFile {
				place = f.Path
			}
			matches[place] = append(matches[place], f)
		}
	}
	if len(matches) == 0 {
		return "", nil
	}
	sharedFolders := func(place string) int {
		return len(slices.DeleteFunc(strings.Split(place, "/"), func(folder string) bool { return !slices.Contains(strings.Split(from, "/"), folder) }))
	}
	to = slices.MaxFunc(slices.Collect(maps.Keys(matches)), func(a, b string) int {
		return cmp.Or(len(matches[a])-len(matches[b]), sharedFolders(a)-sharedFolders(b), len(b)-len(a), strings.Compare(b, a))
	})
	return to, slices.DeleteFunc(all, func(f git.File) bool { return f.Path != to && path.Dir(f.Path) != to })
}

// isForeignFolder knows the folders whose CRDs are copies: of other projects, or for tests.
func isForeignFolder(name string) bool {
	return slices.Contains([]string{"vendor", "third_party", "test", "tests", "testdata", "e2e"}, name) || name != "." && isHidden(name)
}
