// Package convert drafts the form that a custom resource needs for a later release of its operator. It follows the
// operator's file in package migration, and finds the other moved, renamed and reshaped fields by comparing the schemas.
package convert

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Options describe one object's upgrade.
type Options struct {
	Guide *migration.Guide

	// Old is the object's API version, and Next the one that it must move to. Both are nil if it stays in its own.
	Old, Next *openapi.Kind

	// OnTheWay are the changes of the guide that the upgrade passes.
	OnTheWay []migration.Change

	// Partial says that the object is a patch: what it does not mention is not a default.
	Partial bool
}

// conversion is the drafting of one object.
type conversion struct {
	Options
	migrate.Outcome

	isReviewed  bool     // the guide knows the two versions
	sameDefault []string // the fields whose default is only spelt otherwise
}

// Object drafts every change. The draft also has the edits that Decisions leave to a person, so that a check of it
// finds only what else is wrong. It is nil if nothing needs to change.
func Object(item *edit.Item, options Options) migrate.Outcome {
	c := &conversion{Options: options, Outcome: migrate.Outcome{Draft: item.Draft(), APIVersion: item.APIVersion}}
	root := place{Value: c.Draft.Root}
	if c.Next != nil {
		c.moveVersion(root, item)
	}
	for _, change := range c.OnTheWay {
		if slices.Contains(change.Kinds, item.Kind) {
			c.apply(root, migration.Edit{In: change.In, Guard: change.Guard, Edits: change.Fix})
		}
	}
	if len(c.Changes) == 0 {
		return migrate.Outcome{}
	}
	return c.Outcome
}

func (c *conversion) moveVersion(root place, item *edit.Item) {
	c.APIVersion = c.Next.APIVersion()
	c.did("%s becomes %s", item.APIVersion, c.APIVersion)
	migrate.SetType(root.Value, c.APIVersion, item.Kind)
	if c.Next.Group() != c.Old.Group() {
		c.did("To the cluster this is a new object: delete the old one afterwards")
	}
	if c.Old.Scope() != c.Next.Scope() {
		c.leave("decide where it belongs, as its scope changes from %s to %s", c.Old.Scope(), c.Next.Scope())
	}
	if known := c.Guide.Conversion(item.Kind, c.Old.Version(), c.Next.Version()); known != nil {
		c.isReviewed, c.Source = true, known.Source
		c.apply(root, migration.Edit{Edits: known.Edits})
	}
	c.detect(scope{root, c.Old.Schema(), c.Next.Schema()})
	if !c.Partial {
		c.compareDefaults(root, c.Old.Schema(), c.Next.Schema())
	}
	if c.isReviewed && !c.Partial {
		c.dropEmpty(root, c.Next.Schema())
	}
}

// did records a change.
func (c *conversion) did(format string, args ...any) {
	c.Changes = appendNew(c.Changes, fmt.Sprintf(format, args...))
}

// leave records an edit that only a person can make or confirm.
func (c *conversion) leave(format string, args ...any) {
	c.Decisions = appendNew(c.Decisions, fmt.Sprintf(format, args...))
}

func appendNew(lines []string, line string) []string {
	if slices.Contains(lines, line) {
		return lines
	}
	return append(lines, line)
}

// place is a value of the draft, which may be absent, and the way to it.
type place struct {
	*edit.Value
	path fieldpath.Path
}

func (p place) at(keys ...string) place {
	below := place{p.Get(keys...), slices.Clone(p.path)}
	for _, key := range keys {
		below.path = append(below.path, fieldpath.Key(key))
	}
	return below
}

// children are the items of a list or the entries of a map. An object's status and metadata are not among them.
func (p place) children() (all []place) {
	for _, child := range p.Items() {
		switch key := child.Key(); {
		case p.Is(tree.List):
			all = append(all, place{child, append(slices.Clone(p.path), fieldpath.Index(0))})
		case len(p.path) > 0 || !slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, key):
			all = append(all, p.at(key))
		}
	}
	return all
}

// String is the same for all the items of a list, so that they share one line of the report.
func (p place) String() string { return strings.ReplaceAll(p.path.Name(), "[0]", "[]") }

// schemaOf is the schema of one of the children of a value, or nil.
func schemaOf(parent *openapi.Schema, child place) *openapi.Schema {
	last := child.path[len(child.path)-1]
	switch {
	case parent == nil:
		return nil
	case last.IsIndex:
		return parent.Items()
	case parent.Property(last.Key) != nil:
		return parent.Property(last.Key)
	}
	return parent.Values()
}
