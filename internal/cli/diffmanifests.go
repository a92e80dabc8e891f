package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// tryManifests fails where nothing could be tried, which would otherwise look like success.
func (f *diffFlags) tryManifests(ctx context.Context, judge *compat.Judge, chosen map[[2]string]bool, verdicts []diff.Verdict) (*diff.Trial, error) {
	var objects []compat.Object
	skipped := 0
	for _, path := range f.manifests {
		files, err := f.opener.Files(path)
		if err != nil {
			return nil, fmt.Errorf("--manifests: %w", err)
		}
		for _, file := range files {
			found, err := objectsIn(file)
			if err != nil {
				return nil, err
			}
			for _, o := range found {
				if chosen[[2]string{o.APIVersion, o.Kind}] {
					objects = append(objects, o)
				} else {
					skipped++
				}
			}
		}
	}
	trial, err := judge.Try(ctx, objects, verdicts)
	if err != nil {
		return nil, err
	}
	if trial.Skipped += skipped; trial.Tried+trial.Invalid == 0 {
		return nil, fmt.Errorf("--manifests: %s has no object of a kind that the old CRDs serve", strings.Join(f.manifests, ", "))
	}
	return trial, nil
}

func objectsIn(file source.File) ([]compat.Object, error) {
	var objects []compat.Object
	for splitter := tree.SplitBytes(file.Data); ; {
		chunk, err := splitter.Next()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		for _, e := range manifest.Read(chunk) {
			switch e.Class {
			case manifest.Template:
				return nil, fmt.Errorf("%s:%d: a template cannot be tried; render it first", file.Name, e.Line())
			case manifest.Malformed:
				return nil, fmt.Errorf("%s: %w", file.Name, e.Err)
			case manifest.Untyped:
				return nil, fmt.Errorf("%s:%d: an object needs both apiVersion and kind", file.Name, e.Line())
			case manifest.Object:
				value, _ := e.Root.Value().(map[string]any)
				value["apiVersion"], value["kind"] = e.APIVersion, e.Kind // The items of a typed list leave them out.
				objects = append(objects, compat.Object{File: file.Name, Line: e.Line(), APIVersion: e.APIVersion, Kind: e.Kind, Name: e.Name, Value: value})
			}
		}
	}
}
