package witness

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/internal/change/compat/pattern"
	"github.com/kubelore/kubelore/openapi"
)

// pair is one place on both sides. A sample fits the old side, and if it can the new one, which may be nil.
type pair struct{ old, new *openapi.Schema }

func (p pair) property(name string) pair {
	pick := func(s *openapi.Schema) *openapi.Schema {
		if s == nil {
			return nil
		}
		if child := s.Property(name); child != nil {
			return child
		}
		return s.Values()
	}
	return pair{pick(p.old), pick(p.new)}
}

func (p pair) items() pair {
	var items pair
	if p.old != nil {
		items.old = p.old.Items()
	}
	if p.new != nil {
		items.new = p.new.Items()
	}
	return items
}

// sampler makes small values. It weighs them, since lists of lists with minimums multiply.
type sampler struct{ spent int }

func (m *sampler) exhausted() bool { return m.spent > maxWeight }

// sample is the nth plain value of a place. Different n give different values where the schema has them.
func sample(p pair, n int) any { return new(sampler).value(p, n) }

func (m *sampler) value(p pair, n int) any {
	m.spent++
	switch {
	case m.exhausted():
		return oversize{}
	case p.old == nil:
		return word(n)
	case len(p.old.Enum()) > 0:
	case p.old.Type() == "object" || p.old.Type() == "" && !p.old.IntOrString():
		return m.object(p, n)
	case p.old.Type() == "array":
		least, _ := domain.Items(p.old)
		list := []any{}
		for i := range least {
			list = append(list, m.value(p.items(), n+i))
			if m.exhausted() || least > maxItems {
				return oversize{}
			}
		}
		return list
	}
	value, fits := scalar(p, n)
	// Patterns and misses are slow, both to make and to validate.
	m.spent += weight(value) - 1
	if p.old.Pattern() != "" {
		least, _ := domain.Lengths(p.old)
		m.spent += min(least, maxText) / 2
	}
	if !fits {
		m.spent += 100
	}
	return value
}

// scalar is the nth plain value of a place that holds one, and whether the old side takes it.
func scalar(p pair, n int) (value any, fits bool) {
	if plain := word(n); p.old.Type() == "string" && p.old.Format() == "" && domain.Admits(p.old, plain) && (p.new == nil || domain.Admits(p.new, plain)) {
		return plain, true
	}
	values := scalars(p.old, n)
	if i := slices.IndexFunc(values, func(v any) bool { return p.new == nil || domain.Admits(p.new, v) }); i >= 0 {
		return values[i], true
	}
	if len(values) == 0 {
		return word(n), false
	}
	return values[0], true
}

func (m *sampler) object(p pair, n int) map[string]any {
	object := map[string]any{}
	if p.old.EmbeddedResource() {
		object["apiVersion"], object["kind"] = "v1", "Example"
	}
	names := p.old.Required()
	for _, branches := range [][]*openapi.Schema{p.old.OneOf(), p.old.AnyOf()} {
		if len(branches) > 0 {
			names = append(names, branches[0].Required()...)
		}
	}
	if p.new != nil {
		// What only the new side requires would stop its CEL rules from running.
		names = append(names, slices.DeleteFunc(p.new.Required(), func(name string) bool { return p.old.Property(name) == nil })...)
	}
	for _, name := range names {
		child := p.property(name)
		if _, set := object[name]; !set && (child.old == nil || child.old.Default() == nil || n > 0) {
			object[name] = m.value(child, n)
		}
	}
	if least := p.old.Bounds().MinProperties; least != nil {
		return m.filled(p, object, int(min(*least, maxItems)), n)
	}
	return object
}

// filled adds entries until there are that many, or no more can be.
func (m *sampler) filled(p pair, object map[string]any, entries, n int) map[string]any {
	object = maps.Clone(object)
	for name := range p.old.Properties() {
		if _, set := object[name]; !set && len(object) < entries {
			object[name] = m.value(p.property(name), n)
		}
	}
	for i := 0; len(object) < entries && (p.old.Values() != nil || p.old.PreserveUnknownFields()); i++ {
		object[word(n+i)] = m.value(p.property(word(n+i)), 0)
		if m.exhausted() {
			break
		}
	}
	return object
}

// word is a, b, … z, ba, bb and so on.
func word(n int) string {
	if n < 26 {
		return string(rune('a' + n))
	}
	return word(n/26) + word(n%26)
}

// scalars lists a few values that the schema's own keywords allow, starting with the nth.
func scalars(s *openapi.Schema, n int) []any {
	if values, ok := domain.Finite(s); ok && len(values) > 0 {
		return slices.Concat(values[n%len(values):], values[:n%len(values)])
	}
	var values []any
	if domain.Holds(s, "integer") {
		low, high := domain.Range(s)
		step := domain.Step(s)
		if step == 0 {
			step = 1
		}
		start := min(max(step, low), high)
		values = numbers(start+float64(n)*step, start-float64(n)*step, math.Ceil(start/step)*step, low, high, (low+high)/2)
	}
	if domain.Holds(s, "string") {
		least, _ := domain.Lengths(s)
		values = append(values, formatted(s.Format(), n)...)
		for _, length := range []int{max(least, len(word(n))), least + 2, least} {
			values = append(values, texts(s, length, n)...)
		}
	}
	if s.Default() != nil {
		values = append(values, domain.Decode(s.Default()))
	}
	return admitted(s, values)
}

func admitted(s *openapi.Schema, values []any) []any {
	return slices.DeleteFunc(values, func(v any) bool { return !domain.Admits(s, v) })
}

// numbers makes values of those that JSON can hold, whole ones as integers.
func numbers(candidates ...float64) []any {
	var values []any
	for _, f := range candidates {
		switch {
		case math.IsNaN(f) || math.Abs(f) >= 1<<63 || f != 0 && math.Abs(f) < 1e-9:
		case f == math.Trunc(f):
			values = append(values, int64(f))
		default:
			values = append(values, f)
		}
	}
	return values
}

// texts are attempts at a string of that length.
func texts(s *openapi.Schema, length, n int) []any {
	if length < 0 || length > maxText {
		return nil
	}
	plain := strings.Repeat("a", length) + word(n)
	values := []any{plain[len(plain)-length:]}
	for variant := 0; s.Pattern() != "" && length <= maxPatternText && variant < 4; variant++ {
		values = append(values, pattern.Example(s.Pattern(), length, 4*n+variant))
	}
	return values
}

// formatted gives a value for the string formats that servers check.
func formatted(format string, n int) []any {
	var text string
	switch strings.ReplaceAll(format, "-", "") {
	case "datetime":
		text = fmt.Sprintf("%d-01-01T00:00:00Z", 2025+n)
	case "date":
		text = fmt.Sprintf("%d-01-01", 2025+n)
	case "duration":
		text = strconv.Itoa(n+1) + "s"
	case "byte":
		text = (word(n) + "AAA")[:4]
	case "uri":
		text = "https://example.com/" + word(n)
	case "email":
		text = word(n) + "@example.com"
	case "hostname":
		text = word(n) + ".example.com"
	case "ipv4":
		text = fmt.Sprintf("10.0.%d.%d", n/250, n%250+1)
	case "ipv6":
		text = fmt.Sprintf("2001:db8::%x", n+1)
	case "cidr":
		text = fmt.Sprintf("10.%d.%d.0/24", n/250, n%250)
	case "mac":
		text = fmt.Sprintf("02:00:00:00:%02x:%02x", n/256%256, n%256)
	case "uuid", "uuid4":
		text = fmt.Sprintf("00000000-0000-4000-8000-%012x", n)
	default:
		return nil
	}
	return []any{text}
}
