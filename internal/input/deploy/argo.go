package deploy

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/argo"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

func sourceOf(s argo.Source) source {
	revision := rendered.TextOf(s.Get("targetRevision"))
	pinned, _ := regexp.MatchString(`^(v?\d+\.|[0-9a-f]{7,40}$|[*<>=~^])`, revision)
	return source{url: s.URL(), pinned: pinned}
}

// application renders one source of an Application. It gives nil if that was put off.
func (c *cluster) application(ctx context.Context, j job, s argo.Source) *outcome {
	o := &outcome{what: "Argo CD source"}
	if remote, ok := s.Remote(); ok {
		request := s.Release()
		o.what, o.chart, request.InCache = "Helm release", true, true
		request.Chart, o.Result = c.Helm.Find(ctx, remote, j.At(s.Get("chart")))
		return c.applicationChart(ctx, o, j, s, request, "")
	}
	path := s.Get("path")
	if path == nil {
		return o
	}
	if strings.Contains(path.Str()+s.URL(), "{") {
		o.Result = rendered.Impossible(j.At(path), "", "its path has a variable whose value is not known")
		return o
	}
	root := c.rootOf(sourceOf(s), path.Str())
	if root == "" {
		o.lost = &lostPath{sourceOf(s), path.Str(), j.At(path)}
		return o
	}
	o.dir = walk.RealPath(under(root, path.Str()))
	o.Result = c.admit(j.At(path), c.Files.Name(o.dir))
	switch {
	case o.Result != nil:
	case s.Get("plugin") != nil:
		o.Result = rendered.Impossible(j.At(s.Get("plugin")), "", "it is rendered by a plugin")
		o.chart = exists(filepath.Join(o.dir, helm.ChartFile))
		o.Read = []string{filepath.Join(o.dir, helm.ChartFile)}
	case s.Get("directory") == nil && s.Get("kustomize") == nil && exists(filepath.Join(o.dir, helm.ChartFile)):
		request := s.Release()
		o.what, o.chart, request.Chart = "Helm release", true, c.Files.Name(o.dir)
		return c.applicationChart(ctx, o, j, s, request, root)
	case kustomize.Find(o.dir) != "" && len(s.Get("directory").Entries()) == 0 || kustomize.Find(o.dir) != "" && !s.At("directory", "recurse").True():
		if !c.worthIt(j, o.dir) && s.At("kustomize", "components") == nil {
			return nil
		}
		request := kustomize.Request{Dir: o.dir, Overlay: s.Overlay(), Name: c.Files.Name(kustomize.Find(o.dir))}
		request.Home = rendered.Start(request.Name)
		if request.Overlay != nil {
			request.Home = j.Home
		}
		o.Result = c.build(ctx, request, true)
	default:
		c.applicationDirectory(o, j, s)
	}
	return o
}

func (c *cluster) applicationDirectory(o *outcome, j job, s argo.Source) {
	names, err := s.Files(o.dir)
	if err != nil {
		o.Result = rendered.Failed(j.At(s.Get("path")), err)
		return
	}
	var paths []string
	for _, name := range names {
		path := walk.RealPath(filepath.Join(o.dir, name))
		o.applied = append(o.applied, path)
		if c.marksOfFile(path)&^(inFocus|admits) != 0 {
			paths = append(paths, path)
		}
	}
	o.plain, o.Result = true, c.documents(paths...)
	if slices.ContainsFunc(names, func(name string) bool { return filepath.Ext(name) == ".jsonnet" }) {
		o.Failures = rendered.Impossible(j.At(s.Get("path")), "", "it is written in jsonnet").Failures
	}
}

// applicationChart adds a source's value files to a request. Root is the checkout of a local chart.
func (c *cluster) applicationChart(ctx context.Context, o *outcome, j job, s argo.Source, request helm.Request, root string) *outcome {
	var files []helm.Values
	entries := s.At("helm", "valueFiles").List()
	for i := range entries {
		path := filepath.Join(o.dir, entries[i].Str())
		lender, rest, isLent := s.Lender(entries[i].Str())
		switch {
		case isLent:
			path = ""
			if top := cmp.Or(c.rootOf(sourceOf(lender), rest), c.rootOf(sourceOf(lender), filepath.Dir(rest))); top != "" {
				path = under(top, rest)
			}
		case root == "" || strings.ContainsAny(entries[i].Str(), "$*"):
			path = ""
		case strings.HasPrefix(entries[i].Str(), "/"):
			path = under(root, entries[i].Str())
		}
		if path == "" {
			o.Result = cmp.Or(o.Result, rendered.Impossible(j.At(&entries[i]), "", "its values are not in this repository"))
			continue
		}
		values, failure := c.valuesFile(j.Object, &entries[i], path)
		if failure == nil {
			files = append(files, values)
		} else if failure.Failures[0].Missing == "" || !s.At("helm", "ignoreMissingValueFiles").True() {
			o.Result = failure
		}
	}
	if o.Result != nil {
		o.Result = withFaults(o.Result, nil)
		for _, file := range filesOf(files) {
			o.Read = append(o.Read, walk.RealPath(file))
		}
		if o.dir != "" {
			o.Read = append(o.Read, filepath.Join(o.dir, helm.ChartFile))
		}
		return o
	}
	request.Values, request.OnlyRendered = append(files, request.Values...), true
	if !c.worthIt(j, append(filesOf(files), o.dir)...) && !c.chartInFocus {
		return nil
	}
	o.Result = c.release(ctx, request)
	return o
}
