package compat

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/custom"
)

// near is the share of a limit from which there is a warning.
const near = 0.8

// The limits on a CRD's size.
const (
	annotationLimit = 256 << 10  // on all annotations, in one of which a client-side apply keeps the whole object
	storageLimit    = 1536 << 10 // on a request to etcd, by default
)

// warnOfSize is silent on a limit that the old CRD had passed: its users have found their way round that.
func (in *installation) warnOfSize(size int) {
	was := 0
	if in.before != nil && float64(size) >= near*annotationLimit {
		text, _ := textOf(in.before) // Without it, the old CRD counts as small.
		was = len(text)
	}
	share := func(limit int) string {
		return fmt.Sprintf("The CRD is %d KiB as JSON, %d percent of the %d KiB", size>>10, 100*size/limit, limit>>10)
	}
	switch {
	case size <= was:
	case float64(size) >= near*storageLimit:
		in.warn("size", "", 0, share(storageLimit)+" that etcd stores by default. Descriptions and old versions are the usual things to cut.")
	case float64(size) >= near*annotationLimit && was <= annotationLimit:
		in.warn("size", "", 0, share(annotationLimit)+" beyond which kubectl apply needs --server-side.")
	}
}

// warnOfCost speaks of an estimate that has grown to near its budget. One that is past it makes the CRD refused.
func (in *installation) warnOfCost(release finding.Release) {
	text := in.after.CRD()
	if !bytes.Contains(text, []byte("x-kubernetes-validations")) {
		return
	}
	now, _ := custom.BudgetsIn(release, text) // Check has said what is wrong with one that cannot be read.
	isNear := func(share float64) bool { return share >= near && share <= 1 }
	var was custom.Budgets
	if in.before != nil && (isNear(now.Schema) || slices.ContainsFunc(slices.Collect(maps.Values(now.Rules)), isNear)) {
		was, _ = custom.BudgetsIn(release, in.before.CRD())
	}
	warn := func(path, what string, share, before float64) {
		if !isNear(share) || share <= before {
			return
		}
		line := 0
		if field, _, _ := in.after.Schema().Find(path); field != nil {
			line = field.Line()
		}
		in.warn("cost", path, line, fmt.Sprintf(
			"The estimated cost of %s is %.0f percent of the budget, beyond which Kubernetes %s refuses the CRD. Lower bounds make room.",
			what, math.Floor(100*share), release))
	}
	for _, path := range slices.Sorted(maps.Keys(now.Rules)) {
		warn(path, "a rule", now.Rules[path], was.Rules[path])
	}
	warn("", "all rules together", now.Schema, was.Schema)
}
