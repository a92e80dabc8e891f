package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/source"
)

// scoreConstraints takes a pin, the real CRDs of that release, and folders of examples.
func scoreConstraints(ctx context.Context, pin, crdSource string, folders []string) error {
	crds, err := new(source.Opener).Open(ctx, crdSource)
	if err != nil {
		return err
	}
	var examples []json.RawMessage
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".yaml" {
				return err
			}
			objects, err := conformance.Objects(path)
			examples = append(examples, objects...)
			return err
		})
		if err != nil {
			return err
		}
	}
	score, err := conformance.CompareConstraints(ctx, pin, crds, examples, *seed, *count)
	if err != nil {
		return err
	}
	fmt.Printf("%s, %d examples: catches %d of %d edits that only a CEL rule refuses; refuses %d of %d that the CRDs take\n",
		pin, score.Seeds, score.Refused-len(score.Missed), score.Refused, len(score.FalseAlarms), score.Taken)
	if *verbose {
		for _, edit := range score.Missed {
			fmt.Println("  missed:", edit)
		}
		for _, edit := range score.FalseAlarms {
			fmt.Println("  false alarm:", edit)
		}
	}
	return nil
}
