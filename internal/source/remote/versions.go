package remote

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"
)

// isExact reports whether a text is one whole version, such as 1.2.3 or v1.2.3-rc.1.
func isExact(version string) bool {
	_, err := semver.StrictNewVersion(strings.TrimPrefix(version, "v"))
	return err == nil
}

func isDigest(version string) bool { return strings.HasPrefix(version, "sha256:") }

// isRange reports whether a text can be read as a range of versions. Some, such as 1.2, may also be tags.
func isRange(version string) bool {
	_, err := semver.NewConstraint(cmp.Or(version, "*"))
	return err == nil && !isExact(version)
}

var rangeSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[<>=~^*|, ]|\.[xX]\b`) })

// isOnlyRange reports whether a text is a range and is unlike a name. A missing branch v1.2 must not turn into the tag v1.2.9.
func isOnlyRange(version string) bool { return isRange(version) && rangeSyntax().MatchString(version) }

// pick gives the version that is spelt as wanted, or else the highest in that range. "" stands for any version that
// is no pre-release.
func pick(versions []string, wanted string) (string, bool) {
	if slices.Contains(versions, wanted) {
		return wanted, true
	}
	constraint, err := semver.NewConstraint(cmp.Or(wanted, "*"))
	if err != nil {
		return "", false
	}
	var best *semver.Version
	for _, text := range versions {
		if v, err := semver.NewVersion(text); err == nil && constraint.Check(v) && (best == nil || v.GreaterThan(best)) {
			best = v
		}
	}
	if best == nil {
		return "", false
	}
	return best.Original(), true
}

// pickTag is pick among tags, of which only whole versions lie in a range. A tag like 1.2 moves, and 2024 is no version.
func pickTag(tags []string, wanted string) (string, bool) {
	return pick(slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return tag != wanted && !isExact(tag) }), wanted)
}

// noSuchVersion names the newest version, which is most often what was meant.
func noSuchVersion(versions []string, wanted string) error {
	message := "its repository has no version " + cmp.Or(wanted, "that is not a pre-release")
	if newest, ok := pickTag(versions, "*"); ok {
		message += "; the newest is " + newest
	}
	return notFound("%s", message)
}
