package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/conformance"
)

// scoreCRDs scores the CRDs and custom resources that some files give in short form.
func scoreCRDs(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		paths, _ = filepath.Glob("testdata/conformance/crds/*.yaml") // The pattern is well formed.
	}
	cases, err := conformance.ReadCRDCases(paths...)
	if err != nil {
		return err
	}
	crds, err := cases.CRDs()
	if err != nil {
		return err
	}
	err = onServers(ctx, func(server *apiserver.Server) error { return cases.Ask(ctx, server) })
	if err != nil {
		return err
	}
	records := slices.Concat(cases.Definitions, cases.Resources)
	err = saveLines(records)
	if err == nil && *table != "" {
		err = os.WriteFile(*table, conformance.Table(records), 0o600)
	}
	if err != nil {
		return err
	}
	score, err := conformance.Compare(ctx, records, crds)
	if err == nil {
		show(fmt.Sprintf("%d CRDs and %d custom resources", len(cases.Definitions), len(cases.Resources)), score)
	}
	return err
}
