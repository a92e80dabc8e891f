package custom

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/schema/since"
)

// The schema validator gives some of its facts only in a sentence.
var (
	outOfRange = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(Checked|Maximum|Minimum|MultipleOf)[ a-z]* must be of type (\w+) (?:with format (\w+)|\(default format\)) in (.*)$`)
	})
	ofBranches = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^("(?:[^"\\]|\\.)*") must [ a-z]+ \((anyOf|oneOf|allOf|not)\)`)
	})
)

// Path is the field that the problem is about, as Kubernetes' libraries spell it.
func (p Problem) Path() string {
	if p.Step != Schema {
		return p.Field
	}
	if m := outOfRange().FindStringSubmatch(p.Detail); m != nil {
		return m[4]
	}
	if m := ofBranches().FindStringSubmatch(p.Detail); m != nil {
		path, _ := strconv.Unquote(m[1]) // The validator quoted it.
		return path
	}
	return p.Field
}

// mayBeOfFormat reports whether a release that enforces fewer formats might not have the problem.
func (p Problem) mayBeOfFormat() bool {
	wanted, _ := p.Wanted()
	return p.Step == Schema &&
		(outOfRange().MatchString(p.Detail) || ofBranches().MatchString(p.Detail) || (len(wanted) == 1 && isNameFormat(wanted[0])))
}

// predicate is the detail without the path with which the schema validator opens it.
func (p Problem) predicate() string {
	if _, rest, ok := strings.Cut(p.Detail, " in body "); ok {
		return rest
	}
	return p.Detail
}

// Wanted is the types, or the one format, that the value should have had.
func (p Problem) Wanted() (types []string, ok bool) {
	rest, ok := strings.CutPrefix(p.predicate(), "must be of type ")
	if !ok {
		return nil, false
	}
	rest, _, _ = strings.Cut(rest, ":")
	return strings.Split(rest, ","), true
}

// bounds turns how the validator opens a sentence on a bound into ours, which takes the value and then the bound.
var bounds = []struct{ theirs, ours string }{
	{"should be less than or equal to ", "is %s, but must be at most %s"},
	{"should be less than ", "is %s, but must be below %s"},
	{"should be greater than or equal to ", "is %s, but must be at least %s"},
	{"should be greater than ", "is %s, but must be above %s"},
	{"should be a multiple of ", "is %s, which is not a multiple of %s"},
	{"should match ", "is %s, which does not match the pattern %s"},
}

var size = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:should be|should have|must have|may not be) (at least|at most|more than) (\d+) (\w)`)
})

// IsChoice reports whether the value fails a oneOf, an anyOf or an allOf. The validator says that only in words.
func (p Problem) IsChoice() bool { return strings.Contains(p.Detail, "schema (") }

// Words says what is wrong with a value, in a sentence that reads on from the name of its field.
func (p Problem) Words(value string) (words, help string) {
	predicate := p.predicate()
	if m := outOfRange().FindStringSubmatch(p.Detail); m != nil {
		format, enforced := cmp.Or(m[3], m[2]), fmt.Sprintf("Kubernetes enforces this from %s.", since.NumberFormats.First())
		if m[1] == "Checked" {
			return fmt.Sprintf("is %s, which is beyond the range of its format, %s", value, format), enforced
		}
		keyword := strings.ToLower(m[1][:1]) + m[1][1:]
		return fmt.Sprintf("can have no value, since the %s in its CRD is no %s", keyword, format),
			enforced + " The CRD needs a wider format, such as int64."
	}
	if m := ofBranches().FindStringSubmatch(p.Detail); m != nil {
		return map[string]string{
			"anyOf": "fits none of the forms that its CRD allows (anyOf)",
			"oneOf": "must fit exactly one of the forms that its CRD allows (oneOf)",
			"allOf": "does not meet all the conditions of its CRD (allOf)",
			"not":   "has a form that its CRD rules out (not)",
		}[m[2]], ""
	}
	if wanted, ok := p.Wanted(); ok {
		return fmt.Sprintf("is %s, which does not have the format %s", value, strings.Join(wanted, " or ")), ""
	}
	for _, bound := range bounds {
		if limit, ok := strings.CutPrefix(predicate, bound.theirs); ok {
			return fmt.Sprintf(bound.ours, value, limit), ""
		}
	}
	if m := size().FindStringSubmatch(predicate); m != nil {
		unit := "character"
		if m[3] == "i" || m[3] == "p" { // Items and properties.
			unit = "item"
		}
		if m[2] != "1" {
			unit += "s"
		}
		if m[1] == "at least" {
			return fmt.Sprintf("needs at least %s %s", m[2], unit), ""
		}
		return fmt.Sprintf("may have at most %s %s", m[2], unit), ""
	}
	return cmp.Or(predicate, p.Type.String()), ""
}
