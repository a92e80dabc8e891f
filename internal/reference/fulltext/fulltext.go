// Package fulltext pulls the descriptions that the built-in catalogs lack, for all the releases that a reference shows.
package fulltext

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
)

// Fetch brings into the cache what specs pull would for some SOURCEs, from the same mirrors. Other sources have their own text.
// A failure does not stop the other downloads, so that a second run has less to do. Progress may be nil.
func Fetch(ctx context.Context, sources []string, progress io.Writer) error {
	cache, err := source.UserCache()
	if err != nil {
		return err
	}
	if progress == nil {
		progress = io.Discard
	}
	var failures []error
	for _, name := range sources {
		switch {
		case source.IsRelease(name):
			failures = append(failures, fetchKubernetes(ctx, cache, name, progress))
		case source.OperatorOf(name) != nil:
			failures = append(failures, fetchOperator(ctx, cache.Operators(), name, progress))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return errors.Join(failures...)
}

func fetchKubernetes(ctx context.Context, cache source.Cache, name string, progress io.Writer) error {
	releases, err := catalog.Embedded().ParseReleases(name)
	if err != nil {
		return err
	}
	for release := range (releases &^ catalog.Inferred()).All() { // An inferred release has no file, and the program has its text.
		if cache.Has(release) {
			continue
		}
		_, _ = fmt.Fprintf(progress, "Fetching the text of Kubernetes %s\n", release)
		if _, err := (&source.Opener{Notes: progress}).Pull(ctx, cache, os.Getenv("KUBELORE_SPECS_MIRROR"), release); err != nil {
			return fmt.Errorf("Kubernetes %s: %w", release, err) //nolint:staticcheck // It starts with a name.
		}
	}
	return nil
}

func fetchOperator(ctx context.Context, cache source.OperatorCache, name string, progress io.Writer) error {
	pin, err := operators.ParsePin(name)
	if err != nil {
		return err
	}
	shown, isAhead, err := pin.Among(pin.Operator.Versions().List())
	cached := cache.Versions(pin.Operator)
	if err == nil && !isAhead && !slices.ContainsFunc(shown, func(version string) bool { return !slices.Contains(cached, version) }) {
		return nil
	}
	_, _ = fmt.Fprintf(progress, "Fetching the text of %s\n", pin)
	return source.OperatorPull{Cache: cache, Mirror: os.Getenv("KUBELORE_OPERATORS_MIRROR"), Done: func(string, int) {}}.Run(ctx, pin)
}
