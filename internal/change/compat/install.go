package compat

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// installation is one new CRD, and what is found about applying it.
type installation struct {
	before, after *openapi.Kind // a version of each CRD; before is nil for a new one
	versions      []*openapi.Kind
	verdicts      []diff.Verdict
	warnings      []diff.Warning
}

// Install adds to a result whether servers take the new CRDs, as check judges that, and what is near their limits.
// Each of the releases in must has to take every chosen CRD. With none, it asks whether a change has cost one the latest release.
func (pair *Comparison) Install(ctx context.Context, chosen *Selection, must finding.Releases, result *diff.Result) error {
	all := pair.installations(chosen.Has, must != 0, result.Changes)
	if len(all) == 0 {
		return nil
	}
	checker, err := check.New(check.Options{Targets: catalog.Releases()})
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, in := range all {
		group.Go(func() error {
			now, err := apply(ctx, checker, in.after)
			if err != nil {
				return err
			}
			in.warnOfSize(now.size)
			if now.size <= storageLimit {
				in.warnOfCost(cmp.Or(must, catalog.Latest().Set()).Newest())
			}
			return in.judge(must, now, func() (application, error) { return apply(ctx, checker, in.before) })
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, in := range all {
		result.Changes, result.Warnings = append(result.Changes, in.verdicts...), append(result.Warnings, in.warnings...)
	}
	return nil
}

// installations leaves out the catalog's CRDs, which lack their rules and their text.
func (pair *Comparison) installations(chosen func(apiVersion, kind string) bool, unchanged bool, verdicts []diff.Verdict) (all []*installation) {
	changed, seen := map[[2]string]bool{}, map[[2]string]bool{}
	for _, v := range verdicts {
		k := cmp.Or(v.NewKind, v.OldKind)
		changed[[2]string{k.Group(), k.Name()}] = true
	}
	isReal := func(k *openapi.Kind) bool { return k.Custom() && k.Data().Digests == nil }
	for k := range pair.After.Kinds() {
		crd := [2]string{k.Group(), k.Name()}
		if !isReal(k) || seen[crd] || !chosen(k.APIVersion(), k.Name()) || !unchanged && !changed[crd] {
			continue
		}
		seen[crd] = true
		all = append(all, &installation{
			before: sibling(pair.Before, k, isReal), after: cmp.Or(sibling(pair.After, k, (*openapi.Kind).Storage), k),
			versions: versionsOf(pair.After, k),
		})
	}
	return all
}

// judge asks what became of the old CRD only if the new one is refused somewhere.
func (in *installation) judge(must finding.Releases, now application, before func() (application, error)) (err error) {
	latest := catalog.Latest().Set()
	if !slices.ContainsFunc(now.refusals, func(f finding.Finding) bool { return f.Field != ".apiVersion" }) && now.accepted&must == must {
		return nil
	}
	var was application
	if in.before != nil {
		if was, err = before(); err != nil {
			return err
		}
	}
	switch raised := now.accepted != 0 && was.accepted != 0 && now.accepted.Oldest() > was.accepted.Oldest(); {
	case must&^now.accepted != 0:
		in.refuse(diff.Breaking, now, must&^now.accepted)
	case now.accepted == 0 && was.accepted == 0 && in.before != nil:
		in.refuse(diff.Review, now, latest)
		in.verdicts[0].Reason += " No release takes the old CRD either."
	case must == 0 && now.accepted&latest == 0 && (now.accepted == 0 || was.accepted&latest != 0):
		in.refuse(diff.Breaking, now, latest)
	case raised:
		in.warnOfFloor(now, was.accepted.Oldest())
	}
	return nil
}

func (in *installation) warnOfFloor(a application, was finding.Release) {
	floor, line := a.accepted.Oldest(), 0
	message := "The CRD now needs Kubernetes " + floor.String()
	if reasons := a.reasons((floor - 1).Set()); len(reasons) > 0 {
		var keyword string
		_, keyword, line = in.locate(a, reasons[0])
		message += ", for the keyword " + keyword
	}
	if whole := a.supported.Oldest(); a.supported != 0 && whole > floor {
		message += " (and " + whole.String() + " to keep all that it says)"
	}
	in.warn("releases", "", line, message+". The old one installs from "+was.String()+".")
}

func (in *installation) refuse(impact diff.Impact, a application, releases finding.Releases) {
	why, line := in.explain(a, releases)
	message := "the CRD cannot be installed"
	if a.accepted != 0 {
		message += " on " + releases.String()
		why += " It installs on " + a.accepted.String() + "."
	}
	in.verdicts = append(in.verdicts, diff.Verdict{
		Change: diff.Change{
			APIVersion: in.after.APIVersion(), Kind: in.after.Name(), OldKind: in.before, NewKind: in.after,
			Type: diff.Install, After: a.accepted.String(), Message: message,
		},
		Impact: impact, Reason: why, Hurts: []diff.Party{diff.Writers, diff.Readers}, File: in.after.File(), Line: line,
	})
}

func (in *installation) warn(about, path string, line int, message string) {
	in.warnings = append(in.warnings, diff.Warning{
		APIVersion: in.after.APIVersion(), Kind: in.after.Name(), Path: path, About: about, Message: message,
		File: in.after.File(), Line: cmp.Or(line, in.after.Line()),
	})
}

// explain gives the first reason for which one of the releases refuses the CRD, and its line.
func (in *installation) explain(a application, releases finding.Releases) (why string, line int) {
	reasons := a.reasons(releases)
	if len(reasons) == 0 {
		return "kubelore check of the CRD says why.", in.after.Line()
	}
	field, keyword, line := in.locate(a, reasons[0])
	why = strings.TrimSuffix(reasons[0].Message, ".") + "."
	if subject, rest, _ := strings.Cut(why, " "); field != "" && strings.Contains(subject, "properties") {
		why = "The " + keyword + " of " + field + " " + rest
	}
	why = strings.TrimSpace(why + " " + reasons[0].Help)
	if len(reasons) > 1 {
		why += fmt.Sprintf(" kubelore check of the CRD has %d more.", len(reasons)-1)
	}
	return why, line
}

// locate turns the place of a finding within the CRD into the field that it is about, and the keyword there.
func (in *installation) locate(a application, f finding.Finding) (field, keyword string, line int) {
	path := f.Path
	for _, step := range path {
		keyword = cmp.Or(step.Key, keyword)
	}
	version := in.after
	if len(path) > 2 && path[1].Key == "versions" && path[2].Index < len(a.versions) {
		name := a.versions[path[2].Index]
		version = in.versions[max(slices.IndexFunc(in.versions, func(k *openapi.Kind) bool { return k.Version() == name }), 0)]
	}
	root := slices.IndexFunc(path, func(s fieldpath.Step) bool { return s.Key == "openAPIV3Schema" })
	line = version.Line()
	for i, s := root+1, version.Schema(); root >= 0 && i < len(path) && s != nil; i++ {
		line = cmp.Or(s.Line(), line)
		switch key := path[i].Key; {
		case key == "properties" && i+1 < len(path):
			i++
			s, field = s.Property(path[i].Key), field+"."+path[i].Key
		case key == "items" || key == "additionalProperties":
			s = cmp.Or(s.Items(), s.Values())
		default:
			s = nil
		}
	}
	return field, keyword, line
}

// application is what servers make of a CRD.
type application struct {
	accepted, supported finding.Releases
	refusals            []finding.Finding
	size                int      // of its JSON
	versions            []string // in the CRD's order
}

// reasons are those for which one of the releases refuses it, the most particular first.
func (a application) reasons(releases finding.Releases) []finding.Finding {
	reasons := slices.DeleteFunc(slices.Clone(a.refusals), func(f finding.Finding) bool { return f.Releases&releases == 0 })
	slices.SortStableFunc(reasons, func(x, y finding.Finding) int {
		return cmp.Compare(min(strings.Count(y.Field, ".properties"), 1), min(strings.Count(x.Field, ".properties"), 1))
	})
	return reasons
}

// sent is a CRD as it is applied: without what a cluster, from which it may have been read, has added.
type sent struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name        json.RawMessage            `json:"name,omitempty"`
		Annotations map[string]json.RawMessage `json:"annotations,omitempty"`
	} `json:"metadata"`
	Spec json.RawMessage `json:"spec"`
}

func textOf(k *openapi.Kind) ([]byte, error) {
	var crd sent
	if err := json.Unmarshal(k.CRD(), &crd); err != nil {
		return k.CRD(), nil //nolint:nilerr // Its metadata is misshapen, which check will say.
	}
	delete(crd.Metadata.Annotations, "kubectl.kubernetes.io/last-applied-configuration")
	return json.Marshal(crd)
}

func apply(ctx context.Context, checker *check.Checker, k *openapi.Kind) (application, error) {
	text, err := textOf(k)
	if err != nil {
		return application{}, err
	}
	if len(text) > storageLimit { // A few aliases make such a CRD, and to validate it would take a gigabyte.
		return application{size: len(text), refusals: []finding.Finding{{
			Releases: catalog.Releases(), Help: "A dry run passes it, and the real request fails.",
			Message: fmt.Sprintf("It has %d KiB as JSON, and etcd stores at most %d KiB by default", len(text)>>10, storageLimit>>10),
		}}}, nil
	}
	result, err := checker.Check(ctx, check.Bytes(k.File(), text))
	if err != nil {
		return application{}, err
	}
	a := application{size: len(text)}
	if len(result.Objects) > 0 && result.Objects[0].Accepted != nil {
		a.accepted, a.supported = *result.Objects[0].Accepted, *result.Objects[0].Supported
	}
	a.refusals = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return f.Severity != finding.Error || f.Releases&^a.accepted == 0
	})
	var order struct {
		Spec struct{ Versions []struct{ Name string } }
	}
	if len(a.refusals) > 0 && json.Unmarshal(text, &order) == nil {
		for _, version := range order.Spec.Versions {
			a.versions = append(a.versions, version.Name)
		}
	}
	return a, nil
}
