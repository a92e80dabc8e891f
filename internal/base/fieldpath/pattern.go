package fieldpath

import (
	"fmt"
	"path"
	"strings"
)

// Pattern picks fields by the end of their path, or from the root if it starts with a dot.
// Within a name * matches anything, and ** stands for any number of names. The kind counts as the first name.
type Pattern []string

// ParsePattern reads a pattern like *Token, auth.password or .spec.**.key.
func ParsePattern(text string) (Pattern, error) {
	rest, rooted := strings.CutPrefix(strings.NewReplacer("[index]", "", "[key]", "", "[]", "", "[*]", "").Replace(text), ".")
	pattern := Pattern{"**"}
	if rooted {
		pattern[0] = "*"
	}
	for name := range strings.SplitSeq(rest, ".") {
		if _, err := path.Match(name, ""); err != nil || name == "" {
			return nil, fmt.Errorf("%q is not a path pattern like *Token, auth.password or .spec.**.key", text)
		}
		if name != "**" || pattern[len(pattern)-1] != "**" {
			pattern = append(pattern, name)
		}
	}
	return pattern, nil
}

// Matches takes the kind and the names on the way to a field.
func (p Pattern) Matches(names []string) bool {
	switch {
	case len(p) == 0 || len(names) == 0:
		return len(p) == 0 && len(names) == 0
	case p[0] == "**":
		return p[1:].Matches(names) || len(p) == 1 || p.Matches(names[1:])
	}
	// A slash means nothing in a field's name, but would stop a star.
	ok, _ := path.Match(strings.ReplaceAll(p[0], "/", "\x00"), strings.ReplaceAll(names[0], "/", "\x00"))
	return ok && p[1:].Matches(names[1:])
}
