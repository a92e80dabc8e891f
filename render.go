package kubelore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/render"
)

// RenderOptions are those of kubelore render. The zero value renders the working directory for the latest release.
type RenderOptions struct {
	Paths    []string // files, directories, or - for standard input
	Releases string   // charts are rendered for the newest of them
	Against  string   // git:REF or a path, to say what changes from there in place of listing the objects

	Reading Reading
	Judging Judging // its CRDs are APIs that charts see, and its severities and ignores hold for what fails to render
	Env     Env
}

// Render gives the objects that some paths deploy, or what changes in them. It does not judge the objects.
func Render(ctx context.Context, o RenderOptions) (*render.Result, error) {
	if name, _, _ := strings.Cut(o.Against, ":"); name == "cluster" {
		return nil, &OptionError{"against", errors.New("render compares with git:REF or a path; for a cluster, pipe it into kubectl diff -f -")}
	}
	reading := CheckOptions{Paths: o.Paths, Releases: o.Releases, Against: o.Against, Reading: o.Reading, Judging: o.Judging, Env: o.Env}
	if targets, err := reading.targets(); err == nil && targets.Len() > 1 {
		reading.Releases = targets.Newest().String()
	}
	options, in, d, err := reading.read(ctx, nil)
	if err != nil {
		return nil, err
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	withTests := o.Reading.Environment != "" || !slices.ContainsFunc(d.Environments, func(e *object.Environment) bool { return !e.IsTest && e.IsReported() })
	result := &render.Result{Objects: []render.Object{}}
	shown := d.Where(func(r *object.Rendering) bool {
		return (withTests || !r.Environment.IsTest) && (o.Against != "" || !r.IsStray)
	})
	result.Environments = environmentsOf(d)
	if o.Against == "" {
		result.Objects = objectsOf(shown, checker.Pairing())
		o.noteStrays(d, shown)
	} else {
		result.Diff, err = compare(ctx, in, o, d, checker.Pairing(), withTests)
	}
	if err != nil {
		return nil, err
	}
	read, err := checker.CheckReading(ctx, shown.Map(withoutLostSettings))
	if err != nil {
		return nil, err
	}
	result.Findings, result.Unseen = read.Findings, read.Unseen
	read.Summary.Objects += len(result.Objects)
	if o.Against == "" {
		err = o.Reading.refuseEmpty(read)
	}
	return result, err
}

// withoutLostSettings drops the faults about settings that have no effect, since the deployer renders the same without them.
func withoutLostSettings(r *object.Rendering) {
	r.Faults = slices.DeleteFunc(slices.Clone(r.Faults), func(f object.Fault) bool {
		return f.Value != nil || f.Overlooked != "" || f.Rule == finding.RuleDuplicateKey
	})
}

// compare lists among the unseen what is broken on the other side, since its objects cannot be compared either.
func compare(ctx context.Context, in *input, o RenderOptions, d *object.Deployment, pairing object.Pairing, withTests bool) (*render.Diff, error) {
	side, err := in.readOtherSide(ctx, o.Env, o.Against)
	if err != nil {
		return nil, err
	}
	diff := pairing.Compare(side.deployed(), d, withTests)
	for _, r := range side.named.Renderings {
		for _, f := range r.Failures {
			if r.Scope != object.ReportNone && (f.Cause == object.Broken || f.Cause == object.Limit) {
				diff.Unseen = append(diff.Unseen, finding.Unseen{
					File: f.Place.File, Line: f.Place.Line, What: r.Deployer, Reason: f.Err.Error(), Environments: []string{r.Environment.Name},
				})
			}
		}
	}
	return diff, nil
}

func (o RenderOptions) noteStrays(all, shown *object.Deployment) {
	count := func(d *object.Deployment) (n int) {
		for _, i := range d.Instances() {
			if d.Deploys(i) && !i.In.Environment.IsTest {
				n++
			}
		}
		return n
	}
	if strays := count(all) - count(shown); strays > 0 {
		o.Env.note(fmt.Sprintf("objects that are no part of the named kustomization or chart, and are left out: %d", strays))
	}
}

func environmentsOf(d *object.Deployment) []render.Environment {
	counts := map[*object.Environment]int{}
	for _, i := range d.Instances() {
		if d.Deploys(i) {
			counts[i.In.Environment]++
		}
	}
	all := []render.Environment{}
	for _, e := range d.Environments {
		hasGaps := slices.ContainsFunc(e.Renderings, func(r *object.Rendering) bool { return len(r.Failures) > 0 && r.Scope != object.ReportNone })
		if counts[e] > 0 || hasGaps {
			all = append(all, render.Environment{Name: e.Name, Objects: counts[e], IsTest: e.IsTest})
		}
	}
	return all
}

func objectsOf(d *object.Deployment, pairing object.Pairing) []render.Object {
	objects := []render.Object{}
	for _, i := range d.Instances() {
		if !d.Deploys(i) {
			continue
		}
		value, text := i.WithType(), i.Text()
		if i.IsInList() || bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
			text, _ = yaml.JSONToYAML(value) // It is JSON.
		}
		objects = append(objects, render.Object{Located: pairing.Located(i), Environment: i.In.Environment.Name, YAML: string(text), Value: value})
	}
	return objects
}
