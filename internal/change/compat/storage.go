package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/openapi"
)

// Without a conversion webhook a server converts an object by changing its apiVersion, and then prunes it by the schema
// of the version that it stores. So what that version lacks is lost, whichever version the object was written in.

// versionsOf lists the versions of a kind in a document.
func versionsOf(doc *openapi.Document, of *openapi.Kind) (versions []*openapi.Kind) {
	for k := range doc.Kinds() {
		if k.Group() == of.Group() && k.Name() == of.Name() {
			versions = append(versions, k)
		}
	}
	return versions
}

// plainStorage is the version into which another is converted without a webhook, or nil.
func plainStorage(doc *openapi.Document, of *openapi.Kind) *openapi.Kind {
	storage := sibling(doc, of, (*openapi.Kind).Storage)
	if storage == nil || storage.Version() == of.Version() || storage.Data().Conversion != "" {
		return nil
	}
	return storage
}

// between lists how two versions differ in fields, types and defaults. The list is the caller's own.
func (pair *Comparison) between(from, to *openapi.Kind) []diff.Change {
	key := [2]*openapi.Kind{from, to}
	changes, known := pair.differences.Load(key)
	if !known {
		changes = slices.Clone(slices.DeleteFunc(diff.Kinds(from, to), func(c diff.Change) bool {
			return c.Type != diff.Removed && c.Type != diff.DataType && c.Type != diff.Default
		}))
		pair.differences.Store(key, changes)
	}
	return slices.Clone(changes.([]diff.Change))
}

// pruned lists what one version takes and another prunes, as changes from the first to the second.
func (pair *Comparison) pruned(from, to *openapi.Kind) []diff.Change {
	if to == nil {
		return nil
	}
	return slices.DeleteFunc(pair.between(from, to), func(c diff.Change) bool {
		opened := c.Type == diff.DataType && (c.Keyword == "x-kubernetes-preserve-unknown-fields" || c.Keyword == "additionalProperties")
		return len(c.Steps) == 0 || c.Type != diff.Removed && !opened || ofField(c).impact != diff.Breaking
	})
}

func atOrAbove(path string) func(diff.Change) bool {
	return func(c diff.Change) bool { return path == c.Path || strings.HasPrefix(path, c.Path+".") }
}

// newLosses lists the fields of a version that the old CRD kept, and that the new one takes but cannot store.
func (pair *Comparison) newLosses(version *openapi.Kind) []diff.Change {
	before, storage := pair.Before.Kind(version.APIVersion(), version.Name()), plainStorage(pair.After, version)
	if before == nil || storage == nil || !before.Storage() && (!before.Served() || !version.Served()) {
		return nil
	}
	already, now := pair.pruned(before, plainStorage(pair.Before, before)), pair.pruned(version, storage)
	return slices.DeleteFunc(pair.pruned(before, storage), func(c diff.Change) bool {
		return slices.ContainsFunc(already, atOrAbove(c.Path)) || !slices.ContainsFunc(now, atOrAbove(c.Path))
	})
}

// ofLosses is breaking, and has a loss that an object can show.
func ofLosses(losses []diff.Change) ruling {
	r := breaking("There is no conversion webhook, so the next write loses the fields that the stored version lacks."+unlessPatched, everyone()...)
	r.lost = pathsOf(losses)
	inSpec := slices.IndexFunc(losses, func(c diff.Change) bool { return !atOrAbove(c.Path)(diff.Change{Path: ".status"}) })
	r.loss = &losses[max(inSpec, 0)]
	return r
}

const unlessPatched = " If a patch adds a webhook, compare the CRDs as they are installed."

func pathsOf(changes []diff.Change) (paths []string) {
	for _, c := range changes {
		paths = append(paths, cmp.Or(c.Path, "."))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// ofStorage asks whether the new storage version holds all that the other versions let through.
func (pair *Comparison) ofStorage(storage *openapi.Kind) ruling {
	if storage.Data().Conversion != "" {
		return review("Every write now passes through the conversion webhook into this version.", diff.StoredData)
	}
	var losses []diff.Change
	for _, version := range versionsOf(pair.After, storage) {
		losses = append(losses, pair.newLosses(version)...)
	}
	if len(losses) > 0 {
		return ofLosses(losses)
	}
	differing := sibling(pair.After, storage, func(other *openapi.Kind) bool {
		return (other.Served() || pair.Before.Kind(other.APIVersion(), other.Name()) != nil) &&
			slices.ContainsFunc(pair.between(other, storage), func(c diff.Change) bool {
				structural := len(c.Steps) > 0 && (c.Type == diff.Removed || c.Type == diff.DataType)
				return c.Type == diff.Default || structural && ofField(c).impact != diff.Compatible
			})
	})
	if differing != nil {
		return review("There is no conversion webhook, and it differs from "+differing.Version()+" in fields, types or defaults.", diff.StoredData)
	}
	return compatible("")
}

func (pair *Comparison) ofConversion(c diff.Change) ruling {
	if losses := pair.newLosses(c.NewKind); len(losses) > 0 {
		return ofLosses(losses)
	}
	return review("What a conversion does is not in the schemas.", diff.Readers, diff.StoredData)
}

// ofNewVersion judges a version that is served for the first time. Nothing that worked is lost, but what it adds may be.
func (pair *Comparison) ofNewVersion(version *openapi.Kind) ruling {
	storage := plainStorage(pair.After, version)
	if losses := pair.pruned(version, storage); version.Custom() && version.Served() && len(losses) > 0 {
		r := neverStored(storage, "some of its fields")
		r.lost = pathsOf(losses)
		return r
	}
	return compatible("")
}

func neverStored(storage *openapi.Kind, what string) ruling {
	return review("There is no conversion webhook, and objects are stored as "+storage.Version()+", which lacks "+what+
		": a write is taken, and the value lost."+unlessPatched, diff.Writers, diff.Readers)
}

// whereStored judges an otherwise harmless new field by the kind's other versions.
func (pair *Comparison) whereStored(c diff.Change, r ruling) ruling {
	if c.Type != diff.Added || r.impact != diff.Compatible || !c.NewKind.Custom() || !c.NewKind.Served() || standard(c) {
		return r
	}
	if storage := plainStorage(pair.After, c.NewKind); storage != nil && !holds(storage, c.Steps) {
		return neverStored(storage, "it")
	}
	if !c.NewKind.Storage() || c.NewKind.Data().Conversion != "" {
		return r
	}
	if other := sibling(pair.After, c.NewKind, func(k *openapi.Kind) bool { return k.Served() && !holds(k, c.Steps) }); other != nil {
		return compatible("An update through " + other.Version() + ", which lacks it, drops it.")
	}
	return r
}

// holds reports whether a version keeps a value at the place to which the steps lead.
func holds(k *openapi.Kind, steps []diff.Step) bool {
	s, open := k.Schema(), false
	for _, step := range steps[1:] {
		open = open || s.PreserveUnknownFields()
		next := s.Items()
		if step.Via != diff.Items {
			next = cmp.Or(s.Property(step.Name), s.Values())
		}
		if next == nil {
			return open || k.Data().KeepsUnknown
		}
		s, open = next, open && step.Via == diff.Items // A list hands it on to its items.
	}
	return true
}
