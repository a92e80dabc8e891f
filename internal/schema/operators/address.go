package operators

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Address is the web page of the folder or file in which a release has its CRDs. Where the index does not know
// of one, it is that of the repository.
func (r Row) Address(version string) string {
	repository := "https://github.com/" + r.Repository
	location := r.Location(version)
	if location == nil {
		return repository
	}
	prefix, _, _ := strings.Cut(r.Tags, "*")
	tag := strings.TrimSuffix(prefix, "v") + "v" + version
	if r.BareTags == "all" || r.BareTags != "" && CompareVersions(version, r.BareTags) <= 0 {
		tag = prefix + version
	}
	if i := slices.IndexFunc(r.Branches, func(branch string) bool { return r.VersionOf(branch) == version }); i >= 0 {
		tag = r.Branches[i]
	}
	place := cmp.Or(r.Components, location.Files[0])
	if strings.ContainsAny(place, "*?[{") {
		place, _ = doublestar.SplitPattern(place)
	}
	return repository + "/" + path.Join("tree", tag, place)
}
