package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/upstream"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// result is an operator's data file, and what went into it.
type result struct {
	data           []byte
	added          operators.Versions
	crds, verdicts int // how many were compared
	foreign        []string
	provisional    []string
}

// generator reads each distinct file, and each distinct document in those, once.
type generator struct {
	result
	finder     upstream.Finder
	builder    *operators.Builder
	ofObject   map[string][]operators.Facts
	ofDocument map[[sha256.Size]byte][]operators.Facts
	judged     map[operators.Facts]bool
}

// generate adds the releases that known lacks, or has only provisionally. It may be nil.
func generate(ctx context.Context, finder upstream.Finder, known *operators.Operator) (result, error) {
	releases, err := finder.Releases(ctx)
	if err != nil {
		return result{}, err
	}
	if len(releases) == 0 && known == nil {
		return result{}, fmt.Errorf("no release was found; is %s at hand, with its tags?", finder.Row.Repository)
	}
	g := generator{
		finder: finder, builder: operators.NewBuilder(known), judged: map[operators.Facts]bool{},
		ofObject: map[string][]operators.Facts{}, ofDocument: map[[sha256.Size]byte][]operators.Facts{},
	}
	var added []string
	var failures []error
	for _, r := range releases {
		if known != nil && known.Versions().Has(r.Version) && !slices.Contains(known.Provisional(), r.Version) {
			continue
		}
		added, failures = append(added, r.Version), append(failures, g.release(ctx, r))
	}
	if err := errors.Join(failures...); err != nil {
		return result{}, err
	}
	g.data = g.builder.Bytes()
	made, err := operators.Load(finder.Row, g.data)
	if err != nil {
		return result{}, err
	}
	slices.Sort(g.foreign)
	g.added, g.provisional, g.foreign = made.Select(added...), made.Provisional(), slices.Compact(g.foreign)
	return g.result, nil
}

func (g *generator) release(ctx context.Context, r upstream.Release) error {
	parts, err := g.finder.Files(ctx, r)
	if err != nil {
		return err
	}
	var crds []operators.Facts
	provisional := false
	for _, part := range parts {
		unread := slices.DeleteFunc(slices.Clone(part.Files), func(f git.File) bool { return g.ofObject[part.Identity(f)] != nil })
		contents, err := part.Read(ctx, unread)
		if err != nil {
			return err
		}
		for i, f := range unread {
			g.ofObject[part.Identity(f)], err = g.file(ctx, part.Origin+":"+f.Path, contents[i])
			if err != nil {
				return err
			}
		}
		for _, f := range part.Files {
			crds = append(crds, g.ofObject[part.Identity(f)]...)
		}
		provisional = provisional || part.StandsIn
	}
	if len(crds) == 0 {
		return fmt.Errorf("%s has no CRD of its groups", parts[0].Origin)
	}
	g.builder.SetRelease(r.Version, crds, provisional)
	return nil
}

// file takes in the CRDs of a file. Without an error, the result is not nil.
func (g *generator) file(ctx context.Context, name string, data []byte) ([]operators.Facts, error) {
	all := []operators.Facts{}
	for chunk := range tree.Chunks(data) {
		if chunk.Err != nil {
			return nil, fmt.Errorf("%s: %w", name, chunk.Err)
		}
		sum := sha256.Sum256(chunk.Text)
		facts, ok := g.ofDocument[sum]
		if !ok {
			var err error
			facts, err = g.document(ctx, fmt.Sprintf("%s, from line %d", name, chunk.Line), chunk.Text)
			if err != nil {
				return nil, err
			}
			g.ofDocument[sum] = facts
		}
		all = append(all, facts...)
	}
	return all, nil
}

func (g *generator) document(ctx context.Context, name string, text []byte) ([]operators.Facts, error) {
	crds, foreign, err := upstream.CRDs(g.finder.Row, name, text)
	if err != nil {
		return nil, err
	}
	g.foreign = append(g.foreign, foreign...)
	var all []operators.Facts
	for _, crd := range crds {
		facts, err := g.builder.Add(crd)
		if err != nil {
			return nil, err
		}
		all = append(all, facts)
		if err := g.verify(ctx, crd, facts); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, nil
}

// verify compares a real CRD with its facts as they read back from a data file.
func (g *generator) verify(ctx context.Context, crd []*openapi.Kind, facts operators.Facts) error {
	stored, err := operators.Load(g.finder.Row, g.builder.Alone(facts))
	if err != nil {
		return err
	}
	kind, release := stored.Kinds()[0], stored.Versions().Newest()
	g.crds++
	// Many CRDs differ from one already judged in their annotations or their layout alone.
	if err := sameSchemas(crd, kind.In(release)); err != nil || g.judged[facts] {
		return err
	}
	verdicts, err := sameVerdicts(ctx, crd, kind, release)
	g.judged[facts], g.verdicts = true, g.verdicts+verdicts
	return err
}
