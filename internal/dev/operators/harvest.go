package main

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/dev/operators/derive"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/upstream"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// placesPerRule is how many different schemas of one rule its constraints are tested on.
const placesPerRule = 3

// harvest is real rules by their digest, each at the first few places that differ in their schema.
type harvest map[uint32][]derive.Rule

// gather reads releases, the newest first, that have a wanted rule which the harvest still lacks.
func (h harvest) gather(ctx context.Context, finder upstream.Finder, op *operators.Operator, wanted func(digest uint32) bool) error {
	releases, err := finder.Releases(ctx)
	if err != nil {
		return err
	}
	read := map[string]bool{}
	for _, r := range slices.Backward(releases) {
		if !slices.ContainsFunc(op.RuleDigests(r.Version), func(digest uint32) bool { return wanted(digest) && h[digest] == nil }) {
			continue
		}
		parts, err := finder.Files(ctx, r)
		if err != nil {
			return err
		}
		for _, part := range parts {
			unread := slices.DeleteFunc(slices.Clone(part.Files), func(f git.File) bool { return read[part.Identity(f)] })
			contents, err := part.Read(ctx, unread)
			if err != nil {
				return err
			}
			for i, f := range unread {
				read[part.Identity(f)] = true
				if err := h.addFile(finder.Row, part.Origin+":"+f.Path, contents[i]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (h harvest) addFile(row operators.Row, name string, data []byte) error {
	for chunk := range tree.Chunks(data) {
		if !bytes.Contains(chunk.Text, []byte("x-kubernetes-validations")) {
			continue
		}
		crds, _, err := upstream.CRDs(row, name, chunk.Text)
		if err != nil {
			return err
		}
		for _, versions := range crds {
			var crd v1.CustomResourceDefinition
			if err := json.Unmarshal(versions[0].CRD(), &crd); err != nil {
				return err
			}
			for _, v := range crd.Spec.Versions {
				if v.Schema != nil && v.Schema.OpenAPIV3Schema != nil {
					h.add(derive.RulesOf(crd.Spec.Names.Kind, *v.Schema.OpenAPIV3Schema))
				}
			}
		}
	}
	return nil
}

func (h harvest) add(rules []derive.Rule) {
	for _, r := range rules {
		known := h[r.Digest()]
		sameSchema := func(other derive.Rule) bool { return reflect.DeepEqual(other.Schema, r.Schema) }
		if len(known) < placesPerRule && !slices.ContainsFunc(known, sameSchema) {
			h[r.Digest()] = append(known, r)
		}
	}
}
