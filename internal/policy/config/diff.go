package config

import (
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Diff is the section for kubelore diff.
type Diff struct {
	FailOn string // breaking, review or none; "" where it is not set
	Accept []Accept

	Alpha, Status diff.Impact // the most that a change to an alpha version, or under .status, counts as; "" for no limit
}

// Accept is a break that the authors have decided to live with. APIVersion and Change are "" for any.
type Accept struct {
	APIVersion, Kind string
	Path             string            // "" for the kind or version itself
	Pattern          fieldpath.Pattern // set where Path has a star
	Change           diff.Type
	Reason           string
	Line             int
}

func (r *reader) diff(n *tree.Node) Diff {
	r.keys(n, "failOn", "accept", "impact", "targets")
	d := Diff{FailOn: r.oneOf(n.Get("failOn"), "breaking", "review", "none")}
	limits := r.as(n.Get("impact"), tree.Map)
	r.keys(limits, "alpha", "status")
	limit := func(key string) diff.Impact {
		return diff.Impact(r.oneOf(limits.Get(key), string(diff.Breaking), string(diff.Review), string(diff.Compatible)))
	}
	d.Alpha, d.Status = limit("alpha"), limit("status")
	var types []string
	for _, t := range diff.Types() {
		types = append(types, string(t))
	}
	items := r.as(n.Get("accept"), tree.List).List()
	for i := range items {
		item := &items[i]
		r.keys(item, "apiVersion", "kind", "path", "change", "reason")
		accept := Accept{
			APIVersion: r.str(item.Get("apiVersion")), Kind: r.str(item.Get("kind")), Path: r.str(item.Get("path")),
			Change: diff.Type(r.oneOf(item.Get("change"), types...)),
			Reason: strings.TrimSpace(r.str(item.Get("reason"))), Line: int(item.Line),
		}
		if accept.Kind == "" || accept.Reason == "" {
			r.fail(item, "needs a kind and a reason")
		}
		if accept.Path != "" && accept.Path[0] != '.' && !strings.HasPrefix(accept.Path, "**") {
			r.fail(item.Get("path"), "must start with a dot, like .spec.size, or with **")
		} else if strings.Contains(accept.Path, "*") {
			var err error
			accept.Pattern, err = fieldpath.ParsePattern(accept.Path)
			if err != nil {
				r.fail(item.Get("path"), "is no pattern like .spec.*.size or .spec.**")
			}
		}
		d.Accept = append(d.Accept, accept)
	}
	return d
}
