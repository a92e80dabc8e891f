package compat

import (
	"encoding/json"
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/openapi"
)

// ofKind judges a change to a kind's own settings.
func (pair *Comparison) ofKind(c diff.Change) ruling {
	gained := c.Before == "" || c.After == "true"
	switch c.Type {
	case diff.Added:
		return pair.ofNewVersion(c.NewKind)
	case diff.Deprecated, diff.Annotation:
		return compatible("")
	case diff.Removed:
		return pair.ofRemoval(c.OldKind)
	case diff.Served, diff.Name, diff.Selectable:
		if gained && c.Type == diff.Served {
			return pair.ofNewVersion(c.NewKind)
		} else if gained {
			return compatible("")
		}
		if c.Type == diff.Selectable || c.Keyword == "categories" || c.Keyword == "shortNames" {
			return breaking("", diff.Readers)
		}
		return breaking("", diff.Writers, diff.Readers)
	case diff.Scope:
		return breaking("Every object's address changes, and a server refuses to update the CRD.", everyone()...)
	case diff.Storage:
		return pair.ofStorage(c.NewKind)
	case diff.Subresource:
		return ofSubresource(c)
	case diff.Conversion:
		return pair.ofConversion(c)
	case diff.DataType:
		if gained {
			return compatible("")
		}
		return breaking("Fields that the schema does not declare are now pruned.", everyone()...)
	}
	return review("This sort of change is not judged.", everyone()...)
}

func (pair *Comparison) ofRemoval(k *openapi.Kind) ruling {
	lastVersion := sibling(pair.After, k, func(*openapi.Kind) bool { return true }) == nil
	switch {
	case !k.Custom() && !k.Served():
		return breaking("It was off by default.", diff.Writers, diff.Readers)
	case !k.Custom():
		return breaking("", diff.Writers, diff.Readers)
	case lastVersion:
		return breaking("The whole CRD is gone; deleting it from a cluster deletes its objects.", everyone()...)
	case k.Storage() || slices.Contains(k.Data().StoredVersions, k.Version()):
		return breaking("Objects are stored in this version, so a server refuses the CRD until they are migrated.", everyone()...)
	case k.Served():
		return breaking("", diff.Writers, diff.Readers)
	}
	return review("It was no longer served, but may still be among a cluster's stored versions (status.storedVersions).", diff.StoredData)
}

func ofSubresource(c diff.Change) ruling {
	switch {
	case c.After == "":
		return breaking("", diff.Writers, diff.Readers)
	case c.After == "status":
		return review("A create or an update now ignores .status, which must be written through the subresource.", diff.Writers)
	case c.After != "scale":
		return review("Autoscalers now read or write other fields.", diff.Writers, diff.Readers)
	}
	var scale struct{ SpecReplicasPath string }
	if json.Unmarshal([]byte(c.NewKind.Data().Scale), &scale) == nil {
		replicas, _, _ := c.OldKind.Schema().Find(scale.SpecReplicasPath)
		if replicas == nil {
			return compatible("")
		}
		if low, _ := domain.Range(replicas); low >= 0 && replicas.Type() == "integer" {
			return compatible("")
		}
	}
	return review("A server now refuses a count of replicas that is negative or not an integer.", diff.Writers)
}

// IsNew reports whether the old side has the kind in no version.
func (pair *Comparison) IsNew(k *openapi.Kind) bool { return len(versionsOf(pair.Before, k)) == 0 }
