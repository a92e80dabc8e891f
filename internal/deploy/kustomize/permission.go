package kustomize

import (
	"fmt"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
)

// Permission says whether a build may do something that kustomize does only when it is told to.
type Permission struct {
	IsGranted bool

	// Advice says how to grant it. Where it is granted all the same, it is not known whether the real build is told to,
	// and a build that needs it gets a warning.
	Advice string
}

// Allowed is a permission without a doubt.
var Allowed = Permission{IsGranted: true}

// permits reports whether the build may go on with something that needs a permission, and records why not.
func (b *build) permits(p Permission, place object.Place, what string) bool {
	if !p.IsGranted {
		return b.isGapless(object.Failed(place, fmt.Errorf("%s; %s", what, p.Advice)))
	}
	if p.Advice != "" {
		b.warn(place, what+", which fails by default", "To allow it, "+p.Advice+".")
	}
	return true
}

func (b *build) warn(place object.Place, message, help string) {
	b.faults = append(b.faults, object.Fault{
		Place: place, Rule: finding.RuleRenderFailed, Severity: finding.Warning, Message: message, Help: help,
	})
}
