package kubelore

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// otherSide is what --against names, if that is a revision or a path.
type otherSide struct {
	// named is the input's paths as they were.
	named *object.Deployment
	// moved is the files that have been deleted elsewhere, of which new files in the input may be the successors.
	moved *object.Deployment
}

// deployed is all that the input's objects may succeed. Of the moved files nothing is reported.
func (side otherSide) deployed() *object.Deployment {
	return side.named.With(side.moved.Only(func(*object.Environment) bool { return false }))
}

// connectAgainst returns nil unless --against names a cluster.
func connectAgainst(env Env, against string) (client *cluster.Client, err error) {
	if source, name, _ := strings.Cut(against, ":"); source == "cluster" {
		client, err = cluster.Connect(cluster.Options{Kubeconfig: env.Kubeconfig, Context: name})
	}
	if err != nil {
		return nil, &OptionError{"against", err}
	}
	return client, nil
}

// readOtherSide renders git:REF, git:REF:PATH or a path as the input is rendered.
func (in *input) readOtherSide(ctx context.Context, env Env, against string) (side otherSide, err error) {
	side = otherSide{object.OfFiles(), object.OfFiles()}
	if revision, isGit := strings.CutPrefix(against, "git:"); isGit {
		err = in.readRevision(ctx, &side, revision)
	} else {
		side.named, err = in.readPath(ctx, env, against)
	}
	if err != nil {
		return side, &OptionError{"against", err}
	}
	side.named = in.chosen(side.named)
	return side, nil
}

func (in *input) readPath(ctx context.Context, env Env, name string) (*object.Deployment, error) {
	if name == "-" && slices.Contains(in.paths, files.Stdin) {
		return nil, errors.New("standard input cannot be both sides")
	}
	if name != "-" {
		in.fs.Boundary().Include(name)
	}
	paths, err := addPaths(in.fs, env, []string{name})
	if err != nil {
		return nil, err
	}
	d, err := in.on(in.fs, paths).read(ctx)
	if err == nil && len(in.paths) == 1 {
		d.Rename(filepath.ToSlash(filepath.Clean(name)), filepath.ToSlash(filepath.Clean(in.fs.Name(in.paths[0]))))
	}
	return d, err
}

// readRevision renders the same paths as they were, or the path in REF:PATH.
func (in *input) readRevision(ctx context.Context, side *otherSide, revision string) error {
	revision, name, hasPath := strings.Cut(revision, ":")
	here := in.paths[0]
	switch {
	case !hasPath && slices.ContainsFunc(in.paths, in.fs.IsStream):
		return errors.New("standard input has no earlier revision; name the path there, as in git:REF:PATH")
	case in.fs.IsStream(here):
		here = in.fs.WorkDir()
	case !in.fs.IsDir(here):
		here = filepath.Dir(here)
	}
	then, err := in.fs.AtRevision(ctx, here, revision)
	if err != nil {
		return err
	}
	paths := in.paths
	if hasPath {
		then.Boundary().Include(then.Top)
		if paths = []string{then.Path(files.Under(then.Top, name))}; !then.Exists(paths[0]) {
			return fmt.Errorf("the revision %q has no %s", revision, name)
		}
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return !files.Within(path, then.Top) }); i >= 0 {
		return fmt.Errorf("%s is outside the repository at %s", in.fs.Name(paths[i]), then.Top)
	}
	if earlier := slices.DeleteFunc(slices.Clone(paths), then.IsNew); len(earlier) > 0 {
		side.named, err = in.on(then.FS, earlier).read(ctx)
		if err != nil {
			return err
		}
	}
	if moved := then.MovedInto(paths); len(moved) > 0 && !hasPath {
		side.moved, err = in.on(then.FS, moved).read(ctx)
	}
	return err
}
