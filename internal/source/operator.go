package source

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// OperatorOf is the operator of the catalog that a source names, as keda, keda@2.14 or keda@2.10..2.17, or nil.
// A file or directory of that name comes first.
func OperatorOf(source string) *operators.Operator {
	if _, err := os.Stat(source); err == nil {
		return nil
	}
	name, _, _ := strings.Cut(source, "@")
	return operators.Named(name)
}

// SeriesWith is the series in which to look for KIND[.group][.field.path]. That is the source if there is one.
// Otherwise it is the built-in releases, as SeriesOrCatalog has them, or those of the operator that has the kind.
func (o *Opener) SeriesWith(
	ctx context.Context, query, apiVersion, source string, through finding.Release,
) ([]history.Snapshot, error) {
	series, err := o.SeriesOrCatalog(ctx, source, through)
	if err != nil || source != "" {
		return series, err
	}
	kind, err := lookup.InOperators(query, apiVersion, series)
	if err != nil || kind == nil {
		return series, err
	}
	return o.Operator(kind.Operator, kind)
}

// Operator reads all the releases of an operator. Given some of its kinds, it may leave out the others.
func (o *Opener) Operator(op *operators.Operator, kinds ...*operators.Kind) ([]history.Snapshot, error) {
	entries, err := o.operator(operators.Pin{Operator: op}, kinds)
	if err != nil {
		return nil, err
	}
	return o.load(op.Name, entries)
}

// operator lists the releases of a pin. One that has been pulled takes the place of the catalog's, or extends it.
// Given some of the operator's kinds, it may leave out the others.
func (o *Opener) operator(pin operators.Pin, kinds []*operators.Kind) ([]entry, error) {
	op, cache := pin.Operator, Pulled().Operators()
	pulled := cache.Versions(op)
	known := append(op.Versions().List(), pulled...)
	slices.SortFunc(known, operators.CompareVersions)
	versions, ahead, err := pin.Among(slices.Compact(known))
	if err != nil {
		return nil, err
	}
	if ahead {
		// To read an older release in its place would pass for an answer.
		last := versions[len(versions)-1]
		problem := fmt.Errorf("%s goes past %s, where the catalog ends; fetch it with kubelore specs pull %[1]s", pin, last)
		if !pin.Covers(last) {
			return nil, problem
		}
		o.note("%v", problem)
	}
	if len(kinds) == 0 {
		kinds = op.Kinds()
	}
	var entries []entry
	for _, version := range versions {
		entries = append(entries, entry{version, func(notes) (*openapi.Document, error) {
			if slices.Contains(pulled, version) {
				return cache.Document(op, version)
			}
			return operators.DocumentOf(kinds, version), nil
		}})
	}
	return entries, nil
}

// NoteMissingText says, once for an Opener, that the catalog's operators lack their text and rules, and how to get
// them for the last two of the snapshots that do. It says nothing if none does.
func (o *Opener) NoteMissingText(snapshots ...history.Snapshot) {
	var pins []string
	for i := len(snapshots) - 1; i >= 0 && len(pins) < 2; i-- {
		for k := range snapshots[i].Spec.Kinds() {
			if pin := operators.PinOf(k, snapshots[i].Label); pin != "" && !slices.Contains(pins, pin) {
				pins = slices.Insert(pins, 0, pin)
			}
		}
	}
	if len(pins) > 0 {
		o.missingText.Do(func() {
			o.note("the built-in operators lack the text of descriptions and CEL rules; to use a release's own: kubelore specs pull %s",
				strings.Join(pins, " "))
		})
	}
}
