package builtin

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
)

// required reports whether a string, list or map has anything in it, and makes it a fault if not.
func required(v value) bool {
	switch {
	case !v.Set():
		v.Report(rule.MissingField, "is required")
	case v.Empty():
		v.Report(rule.MissingField, "must not be empty")
	default:
		return true
	}
	return false
}

// present is required for a value that may be empty, so long as it is there.
func present(v value) bool {
	if !v.Set() {
		v.Report(rule.MissingField, "is required")
	}
	return v.Set()
}

func requiredFields(v value, names ...string) {
	for _, name := range names {
		required(v.Get(name))
	}
}

// requiredWhen is required with the reason, like "when type is Localhost".
func requiredWhen(v value, when string) bool {
	if v.Empty() {
		v.Report(rule.MissingField, "is required %s", when)
	}
	return !v.Empty()
}

// presentWhen is present with the reason.
func presentWhen(v value, when string) bool {
	if !v.Set() {
		v.Report(rule.MissingField, "is required %s", when)
	}
	return v.Set()
}

// forbidden refuses a field that is there at all.
func forbidden(v value, when string) {
	if v.Set() {
		v.Report(rule.ConflictingFields, "is not allowed %s", when)
	}
}

// mustBeEmpty refuses a field that has anything in it.
func mustBeEmpty(v value, when string) {
	if !v.Empty() {
		forbidden(v, when)
	}
}

// enum checks a field in which "" means unset.
func enum(v value, allowed ...string) {
	if !v.Empty() {
		enumIfSet(v, allowed...)
	}
}

// enumIfSet checks a field in which "" is a value like any other.
func enumIfSet(v value, allowed ...string) {
	if !v.Set() || slices.Contains(allowed, v.Str()) {
		return
	}
	choices := allowed[0]
	if last := len(allowed) - 1; last > 0 {
		choices = strings.TrimPrefix(strings.Join(allowed[:last], ", "), ", ") + " or " + allowed[last]
	}
	fault := v.Report(rule.InvalidEnum, "is %s, but must be %s", v, choices)
	if fault != nil && len(allowed) > 1 {
		if near := suggest.Closest(v.Str(), allowed); near != "" {
			fault.Explain("Did you mean %s?", near)
		}
	}
}

func requiredEnum(v value, allowed ...string) {
	if v.Empty() {
		v.Report(rule.MissingField, "is required, and must be one of %s", strings.Join(allowed, ", "))
		return
	}
	enumIfSet(v, allowed...)
}

func atLeast(v value, least int64) {
	if v.Set() && v.Int() < least {
		v.Report(rule.OutOfRange, "is %s, but must be at least %d", v, least)
	}
}

// positive is for a number that must be given, since its absence is 0.
func positive(v value) {
	if present(v) {
		atLeast(v, 1)
	}
}

func notNegative(v value, names ...string) {
	for _, name := range names {
		atLeast(v.Get(name), 0)
	}
}

func between(v value, least, most int64) {
	if v.Set() && (v.Int() < least || v.Int() > most) {
		v.Report(rule.OutOfRange, "is %s, but must be from %d to %d", v, least, most)
	}
}

func unixID(v value) { between(v, 0, math.MaxInt32) }

func maxItems(v value, most int) {
	if v.Len() > most {
		v.Report(rule.OutOfRange, "has %d entries, but may have at most %d", v.Len(), most)
	}
}

func maxLength(v value, most int) {
	if len(v.Str()) > most {
		v.Report(rule.TooLarge, "is %d bytes long, but may be at most %d", len(v.Str()), most)
	}
}

// atMostOne allows one of the fields, and returns the releases in which one is set.
func atMostOne(v value, names ...string) finding.Releases {
	var seen finding.Releases
	var first string
	for name, field := range v.Fields() {
		if !slices.Contains(names, name) {
			continue
		}
		if seen != 0 {
			forbidden(field.Only(seen), "together with "+first)
		} else {
			first = name
		}
		seen |= field.SeenIn()
	}
	return seen
}

func exactlyOne(v value, names ...string) {
	missing := v.Unless(atMostOne(v, names...))
	// Where a server does not know the one that is there, that is the cause, and it is already reported.
	for name := range v.Fields() {
		if slices.Contains(names, name) {
			missing = missing.Unless(v.Judge().Rejected)
			missing.Report(rule.MissingField, "has nothing left once %s is dropped", name)
			return
		}
	}
	if missing.ReportedIn() != 0 {
		missing.Report(rule.MissingField, "needs one of %s", strings.Join(names, ", "))
	}
}

// seen is a small set that remembers where each member was written.
type seen struct {
	few  [8]sighting
	n    int
	many map[string]int
}

type sighting struct {
	key  string
	line int
}

// add returns the line of an earlier sighting, or 0.
func (s *seen) add(key string, v value) int {
	if line := s.line(key); line != 0 {
		return line
	}
	switch {
	case s.n < len(s.few):
		s.few[s.n] = sighting{key, v.Line()}
		s.n++
	case s.many == nil:
		s.many = map[string]int{key: v.Line()}
	default:
		s.many[key] = v.Line()
	}
	return 0
}

func (s *seen) line(key string) int {
	for _, earlier := range s.few[:s.n] {
		if earlier.key == key {
			return earlier.line
		}
	}
	return s.many[key]
}

func (s *seen) has(key string) bool { return s.line(key) != 0 }

// unique refuses a string that was seen before.
func (s *seen) unique(v value) {
	if !v.Empty() && v.Readable() {
		if line := s.add(v.Str(), v); line != 0 {
			v.Report(rule.DuplicateEntry, "is %s, which is already used on line %d", v, line)
		}
	}
}

// uniqueBy refuses an entry whose key, described by what, was seen before.
func (s *seen) uniqueBy(key string, v value, what string) {
	if line := s.add(key, v); line != 0 {
		v.Report(rule.DuplicateEntry, "has the same %s as the entry on line %d", what, line)
	}
}

func uniqueItems(list value) {
	var items seen
	for item := range list.Items() {
		items.unique(item)
	}
}

func contains(list value, text string) bool {
	for item := range list.Items() {
		if item.Str() == text {
			return true
		}
	}
	return false
}

// orDefault reads a string field that the server defaults when it is empty.
func orDefault(v value, fallback string) string {
	if v.Empty() {
		return fallback
	}
	return v.Str()
}

// intOr reads a number that the server defaults when it is absent.
func intOr(v value, fallback int64) int64 {
	if !v.Set() {
		return fallback
	}
	return v.Int()
}

func apiVersion(v value) string { return v.Judge().APIVersion }

func isBeta(v value) bool { return strings.Contains(apiVersion(v), "beta") }

// trimmed refuses white space at either end.
func trimmed(v value) {
	if strings.TrimSpace(v.Str()) != v.Str() {
		v.Report(rule.InvalidValue, "must not start or end with white space")
	}
}

// catalogEnum checks a field against the table of enums, for the long lists.
func catalogEnum(v value, definition string) { catalogEnumOf(v, definition, v.Name()) }

func catalogEnumOf(v value, definition, property string) {
	for _, variant := range v.Judge().Catalog.Enum(definition, property) {
		var allowed []string
		if json.Unmarshal([]byte(variant.Value), &allowed) == nil {
			enumIfSet(v.Only(variant.In), allowed...)
		}
	}
}
