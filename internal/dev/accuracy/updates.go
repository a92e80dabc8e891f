package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/openapi"
)

const updateFixtures = "testdata/conformance/updates"

// scoreUpdates scores the updates in some files, or else fresh ones.
func scoreUpdates(ctx context.Context, paths []string) error {
	_, crds, err := conformance.UpdateCRD(updateFixtures)
	if err != nil {
		return err
	}
	var updates []conformance.Update
	switch {
	case len(paths) == 0:
		updates, err = freshUpdates(ctx, crds)
	case filepath.Ext(paths[0]) == ".yaml":
		updates, err = conformance.EdgeUpdates(paths[0])
		if err == nil {
			err = askUpdates(ctx, updates)
		}
	default:
		for _, path := range paths {
			saved, readErr := conformance.ReadLines[conformance.Update](path)
			updates, err = append(updates, saved...), errors.Join(err, readErr)
		}
	}
	if err == nil && *table != "" {
		err = os.WriteFile(*table, conformance.UpdateTable(updates), 0o600)
	}
	if err != nil {
		return err
	}
	updates = slices.DeleteFunc(updates, func(u conformance.Update) bool { return len(u.Verdicts) == 0 })
	titles := []string{fmt.Sprintf("%d updates", len(updates)), "the same, against the server's own object"}
	for i, set := range [][]conformance.Update{updates, conformance.AgainstStored(updates)} {
		score, err := conformance.CompareUpdates(ctx, set, crds)
		if err != nil || len(set) == 0 {
			return err
		}
		show(titles[i], score)
	}
	return nil
}

// freshUpdates makes updates of the fixtures, and asks real servers about them.
func freshUpdates(ctx context.Context, crds *openapi.Document) ([]conformance.Update, error) {
	paths, _ := filepath.Glob("testdata/conformance/valid/*.yaml") // The pattern is well formed.
	var seeds []json.RawMessage
	for _, path := range append(paths, filepath.Join(updateFixtures, "seeds.yaml")) {
		objects, err := conformance.Objects(path)
		if err != nil {
			return nil, err
		}
		seeds = append(seeds, objects...)
	}
	mutator, err := conformance.NewMutator(*seed, seeds, crds)
	if err != nil {
		return nil, err
	}
	updates, err := mutator.Updates(ctx, *count, crds)
	if err != nil {
		return nil, err
	}
	return updates, askUpdates(ctx, updates)
}

func askUpdates(ctx context.Context, updates []conformance.Update) error {
	err := onServers(ctx, func(server *apiserver.Server) error {
		asker, err := conformance.NewUpdateAsker(ctx, server, updateFixtures)
		if err != nil {
			return err
		}
		return asker.AskUpdates(ctx, updates)
	}, conformance.UpdateFlags...)
	if err != nil {
		return err
	}
	return saveLines(updates)
}

// saveLines writes what -save asks for.
func saveLines[T conformance.Record | conformance.Update](records []T) error {
	if *save == "" {
		return nil
	}
	var out bytes.Buffer
	for _, record := range records {
		if err := json.NewEncoder(&out).Encode(record); err != nil {
			return err
		}
	}
	return os.WriteFile(*save, out.Bytes(), 0o600)
}
