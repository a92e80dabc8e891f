package source

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// isVersion accepts 1.2, v1.2.0 and v1.2.0-rc.1. A bare v1 or v1beta1 is an API version, not a release.
func isVersion(name string) bool {
	return strings.Contains(name, ".") && semver.IsValid(asSemver(name))
}

// asSemver also takes a date-like 2024.01, and a pre-release of a version in two parts.
func asSemver(name string) string {
	name, suffix := strings.TrimPrefix(name, "v"), ""
	if i := strings.IndexAny(name, "-+"); i >= 0 {
		name, suffix = name[:i], name[i:]
	}
	parts := strings.Split(name, ".")
	for i, part := range parts {
		if part != "" {
			parts[i] = cmp.Or(strings.TrimLeft(part, "0"), "0")
		}
	}
	if len(parts) == 2 {
		parts = append(parts, "0")
	}
	return "v" + strings.Join(parts, ".") + suffix
}

// compareVersions orders names by the version at their end, so that tags like chart-v1.10.0 sort too.
func compareVersions(a, b string) int {
	return cmp.Or(semver.Compare(versionIn(a), versionIn(b)), strings.Compare(a, b))
}

func versionIn(name string) string {
	for i := range len(name) {
		if isVersion(name[i:]) {
			return asSemver(name[i:])
		}
	}
	return asSemver(name)
}

// withoutReplacedPrereleases leaves out each pre-release whose final release is there too, so that its changes count as that one's.
func withoutReplacedPrereleases(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return finalRelease(name) != name && slices.Contains(names, finalRelease(name))
	})
}

// finalRelease is v1.1.0 for v1.1.0-rc1, and any other name as it is.
func finalRelease(name string) string {
	version := versionIn(name)
	suffix := semver.Prerelease(version)
	isPrerelease := func(word string) bool { return strings.HasPrefix(strings.ToLower(suffix), "-"+word) }
	if !slices.ContainsFunc([]string{"alpha", "beta", "rc", "pre", "dev", "snapshot", "nightly", "next"}, isPrerelease) {
		return name // A vendor's suffix, as in v1.1.0-eks.2, names a build of the final release.
	}
	return strings.TrimSuffix(name, suffix+semver.Build(version))
}

// VersionIn finds the version in a snapshot's label: a tag, or the last part of a path or an address that is one.
// It returns "" if there is none.
func VersionIn(label string) string {
	if !strings.ContainsAny(label, `/\:`) && !hasSpecExtension(label) && semver.IsValid(versionIn(label)) && strings.Contains(label, ".") {
		return label
	}
	for _, part := range slices.Backward(strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune(`/\:#?`, r) })) {
		if part = withoutExtension(part); isVersion(part) {
			return part
		}
	}
	return ""
}

// label spells a Kubernetes release as the catalog does, so that v1.24.json.gz is 1.24.
func label(name string, doc *openapi.Document) string {
	r, err := finding.ParseRelease(name)
	if err == nil && name == "v"+r.String() && catalog.IsKubernetes(doc) {
		return r.String()
	}
	return name
}
