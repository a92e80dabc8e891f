package deploy

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// Input is the files at some paths, read and classified. Those files are in focus: the user has asked about them.
type Input struct {
	Notes []string // on what a walk could not find out

	options Options
	fs      *object.Loader
	paths   []string
	walker  files.Walker

	focus  []*file // in the order of the paths, each once
	byPath map[string]*file
}

// Open takes paths that have been added to the file system. It is an error if a file in focus cannot be read.
func Open(fs *object.Loader, paths []string, options Options) (*Input, error) {
	options.Helm.Remote = cmp.Or(options.Helm.Remote, &remote.Store{})
	in := &Input{options: options, fs: fs, paths: paths, byPath: map[string]*file{}}
	in.walker = files.Walker{FS: fs.FS, Wants: isWanted, Exclude: options.Exclude, NoGitignore: options.NoGitignore}
	for _, path := range paths {
		if err := in.add(path); err != nil {
			return nil, err
		}
	}
	in.Notes = in.walker.Notes
	return in, classifyAll(fs, in.focus)
}

func isWanted(name string) bool {
	return files.MayHoldManifests(name) || deployerOfFile(name, nil) != nil
}

func (in *Input) add(path string) error {
	if in.fs.IsDir(path) {
		return in.addDirectory(path)
	}
	found := files.Found{Path: path}
	if path != files.Stdin && in.options.Exclude.Cover(in.fs.Name(path)) {
		found.Name, found.Skipped = in.fs.Name(path), files.Excluded
	}
	f := in.put(found)
	f.isNamed, f.isChosen = true, true
	return nil
}

func (in *Input) addDirectory(dir string) error {
	all, err := in.walker.Walk(dir)
	if err != nil {
		return err
	}
	if len(in.byPath) == 0 { // It is sized at once, since growing it leaves much garbage in a large walk.
		in.byPath, in.focus = make(map[string]*file, len(all)), make([]*file, 0, len(all))
	}
	for _, found := range all {
		if found.Refusal != nil && in.fs.Boundary().Trust() == files.Untrusted {
			return found.Refusal
		}
		in.put(found)
	}
	for _, main := range []string{kustomize.Find(in.fs.FS, dir), filepath.Join(dir, helm.ChartFile)} {
		if f := in.byPath[in.fs.Path(main)]; f != nil && main != "" {
			f.isChosen = true
		}
	}
	return nil
}

// put adds a file unless it is there already. A way to it that is not skipped wins.
func (in *Input) put(found files.Found) *file {
	f := in.byPath[found.Path]
	if f == nil {
		f = &file{Found: found, marks: inFocus}
		in.focus, in.byPath[found.Path] = append(in.focus, f), f
	} else if f.Skipped != "" && found.Skipped == "" {
		f.Found = found
	}
	return f
}

// rootsOf lists the directories from which the sources of a file may have their paths start. The first is the top of its
// repository: its checkout, or else the working directory if that holds the file, or else the directory that was named.
func (in *Input) rootsOf(path string) (roots []string) {
	top := files.Checkout(filepath.Dir(path))
	add := func(dir string) {
		if dir != "" && files.Within(path, dir) && (top == "" || files.Within(dir, top)) && !slices.Contains(roots, dir) {
			roots = append(roots, dir)
		}
	}
	add(top)
	add(in.fs.WorkDir())
	const most = 30 // A hook may name thousands of files.
	for _, named := range in.paths[:min(len(in.paths), most)] {
		if !in.fs.IsDir(named) {
			named = filepath.Dir(named)
		}
		add(named)
	}
	if roots == nil {
		return []string{filepath.Dir(path)}
	}
	return roots
}

// mostDirectories ends the search around a file in something that is far too large to be one repository.
const mostDirectories = 50_000

// surroundings lists the other files of the repositories, which may deploy the files in focus.
func (in *Input) surroundings() (others []*file) {
	around := files.Walker{
		FS: in.fs.FS, Wants: isWanted, Exclude: in.options.Exclude, NoGitignore: in.options.NoGitignore, Lenient: mostDirectories,
	}
	searched := map[string]bool{}
	for _, path := range in.paths {
		if in.fs.IsStream(path) || searched[filepath.Dir(path)] && !in.fs.IsDir(path) {
			continue
		}
		searched[filepath.Dir(path)] = true
		if in.fs.IsDir(path) {
			path = filepath.Join(path, "any")
		}
		top := in.rootsOf(path)[0]
		if in.walker.Entered(top) || around.Entered(top) || files.Checkout(top) == "" && !in.mayBeParts(top) {
			continue
		}
		all, _ := around.Walk(top) // What cannot be read deploys nothing that could be followed.
		isInside := in.fs.Admit(top) == nil
		for _, found := range all {
			if found.Skipped == "" && found.Refusal == nil && in.byPath[found.Path] == nil && (isInside || in.fs.Admit(found.Path) == nil) {
				others = append(others, &file{Found: found})
			}
		}
	}
	_ = classifyAll(in.fs, others) // Only files in focus give errors.
	return others
}

// mayBeParts reports whether there is a sign that something else below a directory deploys the files in focus.
// Outside a checkout the directory may be anything, so it is not searched without one.
func (in *Input) mayBeParts(top string) bool {
	looked := map[string]bool{}
	for _, f := range in.focus {
		if f.isNamed && f.isFragment() || f.kustomization != nil || f.isChart() {
			return true
		}
		for dir := filepath.Dir(f.Path); !looked[dir] && files.Within(dir, top); dir = filepath.Dir(dir) {
			looked[dir] = true
			if !in.walker.Entered(dir) && (in.fs.Exists(filepath.Join(dir, helm.ChartFile)) || kustomize.Find(in.fs.FS, dir) != "") {
				return true
			}
		}
	}
	return false
}
