package history

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/openapi"
)

// Across is Of for a kind in all the API versions of its group. It says when each arrived, became the stored one,
// was deprecated, stopped being served or went, in changes that have their APIVersion set.
// For the fields it follows, in each release, the most stable version that is served and has the path.
func Across(series []Snapshot, group, kind, path string) History {
	h := History{Kind: kind, Path: path}
	states := make([]state, len(series))
	for i, snapshot := range series {
		s := &states[i]
		s.versions = versionsOf(snapshot.Spec, group, kind)
		if len(s.versions) == 0 {
			continue
		}
		s.followed = mostStable(s.versions, path)
		if h.APIVersion == "" || holds(s.followed, path) {
			h.APIVersion = s.followed.APIVersion()
		}
	}
	return follow(series, states, h)
}

// Followed is the version of a kind that [Across] follows in one release, or nil if the release lacks the kind.
func Followed(spec *openapi.Document, group, kind, path string) *openapi.Kind {
	if versions := versionsOf(spec, group, kind); len(versions) > 0 {
		return mostStable(versions, path)
	}
	return nil
}

func versionsOf(spec *openapi.Document, group, kind string) (versions []*openapi.Kind) {
	for k := range spec.Kinds() {
		if k.Group() == group && k.Name() == kind {
			versions = append(versions, k)
		}
	}
	return versions
}

func mostStable(versions []*openapi.Kind, path string) *openapi.Kind {
	return slices.MaxFunc(versions, func(a, b *openapi.Kind) int {
		return cmp.Or(
			compareFlags(path == "" || holds(a, path), path == "" || holds(b, path)),
			compareFlags(a.Served(), b.Served()),
			version.CompareKubeAwareVersionStrings(a.Version(), b.Version()))
	})
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// state is a kind in one release.
type state struct {
	followed *openapi.Kind   // the version whose fields are compared; nil if the release lacks the kind
	versions []*openapi.Kind // all of them, in a history across versions
}

func (s state) version(name string) *openapi.Kind {
	if i := slices.IndexFunc(s.versions, func(k *openapi.Kind) bool { return k.Version() == name }); i >= 0 {
		return s.versions[i]
	}
	return nil
}

func compared(before, after state, own string) []string {
	if before.followed == nil || after.followed == nil {
		return nil
	}
	if b, a := before.followed.APIVersion(), after.followed.APIVersion(); b != own || a != own {
		return []string{b, a}
	}
	return nil
}

// changes compares two states of a kind.
func changes(before, after state) []Change {
	if before.followed == after.followed && slices.Equal(before.versions, after.versions) {
		return nil // An operator's releases share the kinds that they have in common.
	}
	var versions []string
	for _, k := range slices.Concat(before.versions, after.versions) {
		versions = append(versions, k.Version())
	}
	slices.SortFunc(versions, version.CompareKubeAwareVersionStrings)
	versions = slices.Compact(versions)
	several := len(versions) > 1 && before.followed != nil && after.followed != nil
	var all []Change
	if several {
		for _, name := range versions {
			all = append(all, events(before.version(name), after.version(name))...)
		}
	}
	for _, c := range diff.Kinds(before.followed, after.followed) {
		if !several || !isEvent(c) {
			c.APIVersion, c.Kind = "", ""
			all = append(all, Change{Change: c})
		}
	}
	return all
}

// isEvent reports whether a change is to the standing of an API version.
func isEvent(c diff.Change) bool {
	types := []diff.Type{diff.Added, diff.Removed, diff.Served, diff.Storage, diff.Deprecated}
	return len(c.Steps) == 0 && slices.Contains(types, c.Type)
}

// events states what happened to one of a kind's several API versions.
func events(before, after *openapi.Kind) []Change {
	var all []Change
	for _, c := range diff.Kinds(before, after) {
		if !isEvent(c) {
			continue
		}
		switch {
		case c.Type != diff.Added:
		case after.Storage():
			c.Message += ", and now the storage version"
		case !after.Served() && after.Custom():
			c.Message += ", but not served"
		case !after.Served():
			c.Message += ", but off by default"
		}
		c.Kind, c.Message = "", c.APIVersion[strings.IndexByte(c.APIVersion, '/')+1:]+" is "+c.Message
		all = append(all, Change{Change: c})
	}
	return all
}
