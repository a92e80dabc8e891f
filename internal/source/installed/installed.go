// Package installed finds where a repository or a cluster states which release of an operator it runs.
package installed

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Statement is one place that names a release of an operator.
type Statement struct {
	Operator string // a standard channel, unless the place names another
	Version  string // like 2.14.1, or 2.14 where the patch is not known
	Evidence string

	Place object.Place        // where a deployment has it
	In    []*object.Rendering // that have it
}

// InRepository reads the YAML and JSON files under a directory, as they are written.
func InRepository(ctx context.Context, dir string, trust files.Trust) ([]Statement, error) {
	fs := files.Disk(files.Around(trust, dir))
	top, err := fs.Add(dir)
	if err != nil {
		return nil, err
	}
	all, err := (&files.Walker{FS: fs}).Walk(top)
	if err != nil {
		return nil, err
	}
	var found []Statement
	for _, listed := range all {
		if listed.Skipped != "" || listed.Refusal != nil {
			continue
		}
		file, err := fs.ReadListed(listed.Path)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, e := range manifest.ReadAll(file.Data) {
			for _, c := range cluesIn(e.Root) {
				found = append(found, c.statement(file.Name, int(c.node.Line)))
			}
		}
	}
	return found, nil
}

// InCluster reads the marks on a cluster's CRDs, and the images of its Deployments, StatefulSets and DaemonSets.
// The notes say what could not be listed.
func InCluster(ctx context.Context, client *cluster.Client) (found []Statement, notes []string) {
	for _, collection := range []string{
		"apiextensions.k8s.io/v1/customresourcedefinitions", "apps/v1/deployments", "apps/v1/statefulsets", "apps/v1/daemonsets",
	} {
		err := client.List(ctx, "/apis/"+collection, nil, func(page []byte) error {
			var list struct{ Items []json.RawMessage }
			if err := json.Unmarshal(page, &list); err != nil {
				return err
			}
			for _, item := range list.Items {
				root := manifest.ReadAll(item)[0].Root
				name := path.Join(path.Base(collection), root.At("metadata", "namespace").Str(), root.At("metadata", "name").Str())
				for _, c := range cluesIn(root) {
					found = append(found, Statement{Operator: c.operator.Name, Version: c.version, Evidence: c.what + " in the cluster's " + name})
				}
			}
			return nil
		})
		if err != nil {
			notes = append(notes, fmt.Sprintf("could not list %s: %v", path.Base(collection), err))
		}
	}
	return found, notes
}

// About is the statements on an operator, in any of its channels that counts releases alike.
func About(op *operators.Operator, all []Statement) []Statement {
	return slices.DeleteFunc(slices.Clone(all), func(s Statement) bool {
		other := operators.Named(s.Operator)
		return other.Repository != op.Repository || other.Tags != op.Tags || !isPlausible(op, s.Version)
	})
}

// Versions spells what statements say, for a pin: one release, or a range if they differ. It is "" if there are none.
func Versions(statements []Statement) string {
	var versions []string
	for _, s := range statements {
		// 2.14 adds nothing to 2.14.1.
		if !slices.ContainsFunc(statements, func(o Statement) bool { return strings.HasPrefix(o.Version, s.Version+".") }) {
			versions = append(versions, s.Version)
		}
	}
	slices.SortFunc(versions, operators.CompareVersions)
	if versions = slices.Compact(versions); len(versions) > 1 {
		versions = []string{versions[0], versions[len(versions)-1]}
	}
	return strings.Join(versions, "..")
}

// isPlausible reports whether the catalog has a release, or it may have come out since. A chart's own number, or that
// of a program of the same name, mostly is neither.
func isPlausible(op *operators.Operator, version string) bool {
	pin, err := operators.ParsePin(op.Name + "@" + version)
	if err != nil {
		return false
	}
	known, ahead, err := pin.Resolve()
	if err != nil || !ahead {
		return err == nil
	}
	var major, newest int
	_, _ = fmt.Sscan(strings.ReplaceAll(version, ".", " "), &major) // Both have been parsed as versions.
	_, _ = fmt.Sscan(strings.ReplaceAll(known.Newest(), ".", " "), &newest)
	return major <= newest+1
}

// Evidence gives one place for each end of what [Versions] spells. There must be a statement.
func Evidence(statements []Statement) string {
	var places []string
	for version := range strings.SplitSeq(Versions(statements), "..") {
		i := slices.IndexFunc(statements, func(s Statement) bool { return s.Version == version })
		places = append(places, statements[i].Evidence)
	}
	return strings.Join(places, "; ")
}
