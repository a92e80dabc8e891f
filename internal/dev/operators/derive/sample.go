package derive

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/internal/change/compat/pattern"
	"github.com/kubelore/kubelore/internal/schema/custom"
)

var (
	quoted      = regexp.MustCompile(`'[^']*'|"[^"]*"`)
	matchesCall = regexp.MustCompile(`matches\((?:self, *)?r?(?:'[^']*'|"[^"]*")`)
	identifier  = regexp.MustCompile(`^\w*`)
	numeral     = regexp.MustCompile(`\b\d{1,10}\b`)

	commonTexts = []string{
		"", "a", "b", "A", "web-1", "a_b", "a b", "-a", "0", "1", "-1", "80", "70000", "*", "a*", "*.a.io", "*.A", "a.io", "a.io/b", "/", "/a", "@a",
		"10.0.0.1", "10.0.0.0/8", "::1", "http://a.io", "https://a.io/b", "ftp://a", "a@v1", "1Gi", "500m", "50%", "1.2", "arn:aws:iam::123456789012:role/a",
	}
	commonDurations = []string{"0s", "1ms", "500us", "1s", "30s", "5m", "1h", "2h", "100h", "-1s"}
)

// sampler makes values that fit a rule's schema, mostly from the constants that the rule itself has.
type sampler struct {
	*rand.Rand
	rule     Rule
	fitting  bool // texts keep to the schema's enum, pattern and length
	texts    []string
	matching []string // for each pattern in the rule, a few texts that match it
	numbers  []int64
	near     map[string][]string // for a property, the texts that follow its name in the rule
}

func newSampler(rule Rule, fitting bool) *sampler {
	s := &sampler{Rand: rand.New(rand.NewPCG(uint64(rule.Digest()), 0)), rule: rule, texts: textsIn(rule.Text), near: map[string][]string{}}
	for _, call := range matchesCall.FindAllString(rule.Text, -1) {
		for variant := range 4 {
			s.matching = append(s.matching, pattern.Example(strings.ReplaceAll(textsIn(call)[0], `\\`, `\`), 0, variant))
		}
	}
	s.numbers, s.fitting = []int64{0, 1, 2, -1}, fitting
	for _, digits := range numeral.FindAllString(rule.Text, -1) {
		n, _ := strconv.ParseInt(digits, 10, 64) // Ten digits fit.
		s.numbers = append(s.numbers, n-1, n, n+1)
	}
	return s
}

func textsIn(expression string) (texts []string) {
	for _, text := range quoted.FindAllString(expression, -1) {
		texts = append(texts, text[1:len(text)-1])
	}
	return texts
}

func pick[T any](s *sampler, from []T) T { return from[s.IntN(len(from))] }

func (s *sampler) next(earlier []trial, edit bool) trial {
	schema := &s.rule.Schema
	t := trial{value: s.value(schema, "self")}
	if edit && len(earlier) > 0 {
		t = pick(s, earlier)
		if t.old != nil && s.IntN(2) == 0 {
			return trial{t.value, s.edit(schema, "self", runtime.DeepCopyJSONValue(t.old))}
		}
		return trial{s.edit(schema, "self", runtime.DeepCopyJSONValue(t.value)), t.old}
	}
	if s.rule.IsTransition() || s.rule.OptionalOldSelf && s.IntN(3) > 0 {
		t.old = runtime.DeepCopyJSONValue(t.value)
		if s.IntN(4) > 0 {
			t.old = s.edit(schema, "self", t.old)
		}
	}
	return t
}

func (s *sampler) value(schema *v1.JSONSchemaProps, name string) any {
	switch {
	case len(schema.Enum) > 0 && (s.fitting || schema.Type != "string" || s.IntN(4) > 0):
		var value any
		for range 3 { // The values that the rule names come up more often.
			_ = json.Unmarshal(pick(s, schema.Enum).Raw, &value) // It came from JSON.
			if text, _ := value.(string); slices.Contains(s.texts, text) {
				break
			}
		}
		return value
	case schema.Items != nil:
		return s.list(schema, name)
	case schema.Type == "object":
		return s.object(schema, name)
	case schema.Type == "boolean":
		return s.IntN(2) == 0
	case schema.Type == "number":
		return float64(pick(s, s.numbers)) + pick(s, []float64{0, 0.5})
	case schema.Type == "integer" || schema.XIntOrString && s.IntN(2) == 0:
		return s.number(schema)
	}
	text := s.text(schema, name)
	for tries := 0; s.fitting && tries < 100 && !fits(schema, text); tries++ {
		text = s.text(schema, name)
	}
	return text
}

func (s *sampler) number(schema *v1.JSONSchemaProps) int64 {
	n := pick(s, s.numbers)
	if schema.Minimum != nil && float64(n) < *schema.Minimum {
		return int64(*schema.Minimum) + s.Int64N(5)
	}
	return n
}

func isWithin(least *int64, n int, most *int64) bool {
	return (least == nil || int64(n) >= *least) && (most == nil || int64(n) <= *most)
}

func fits(schema *v1.JSONSchemaProps, text string) bool {
	_, notDuration := time.ParseDuration(text)
	return isWithin(schema.MinLength, len(text), schema.MaxLength) && custom.Matches(schema.Pattern, text) &&
		(schema.Format != "duration" || notDuration == nil)
}

func (s *sampler) text(schema *v1.JSONSchemaProps, name string) string {
	if s.near[name] == nil {
		s.near[name] = []string{"a"}
		for _, after := range strings.Split(s.rule.Text, name)[1:] {
			clause, _, _ := strings.Cut(strings.ReplaceAll(after, "||", "&&"), "&&")
			s.near[name] = append(s.near[name], textsIn(clause)...)
		}
	}
	own := append(slices.Clip(s.texts), "a")
	switch n := s.IntN(12); {
	case schema.Format == "byte":
		return pick(s, []string{"YQ==", "Yg=="})
	case schema.Format == "date-time":
		return pick(s, []string{"2020-01-01T00:00:00Z", "2030-01-01T00:00:00Z"})
	case s.matching != nil && s.IntN(3) == 0:
		return pick(s, s.matching) + pick(s, []string{"", "", "", pick(s, commonTexts)})
	case n < 8 && (schema.Format == "duration" || strings.Contains(s.rule.Text, "duration(")) || n == 11:
		return pick(s, commonDurations)
	case n < 5:
		return pick(s, s.near[name])
	case n == 5:
		return pick(s, own) + pick(s, []string{pick(s, own), pick(s, commonTexts)})
	case n == 6:
		return pick(s, commonTexts) + pick(s, own)
	case n == 7:
		return pick(s, own) + pick(s, []string{"/", "@", "."}) + pick(s, own)
	case n == 8:
		return strings.Repeat("a", int(min(max(pick(s, s.numbers), 0), 1<<13)))
	}
	return pick(s, commonTexts)
}

func (s *sampler) list(schema *v1.JSONSchemaProps, name string) []any {
	size := int64(pick(s, []int{0, 1, 1, 1, 2, 2, 3}))
	if n := pick(s, s.numbers); n < 200 && s.IntN(6) == 0 {
		size = max(n, 0)
	}
	if most := slices.Max(s.numbers); most < 200 && s.IntN(20) == 0 { // Only several long lists reach a limit on their sum.
		size = most
	}
	if schema.MinItems != nil {
		size = max(size, *schema.MinItems)
	}
	if schema.MaxItems != nil {
		size = min(size, *schema.MaxItems)
	}
	items := []any{}
	for range size {
		if len(items) > 0 && s.IntN(2) == 0 { // Items that are nearly the same try the rules about keys.
			items = append(items, s.edit(schema.Items.Schema, name, runtime.DeepCopyJSONValue(pick(s, items))))
		} else {
			items = append(items, s.value(schema.Items.Schema, name))
		}
	}
	return items
}

func (s *sampler) object(schema *v1.JSONSchemaProps, name string) map[string]any {
	object := map[string]any{}
	share := pick(s, []float64{0.2, 0.5, 0.9})
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		if slices.Contains(schema.Required, key) || s.Float64() < share {
			object[key] = s.value(new(schema.Properties[key]), key)
		}
	}
	if values := schema.AdditionalProperties; values != nil {
		for range s.IntN(3) {
			object[s.text(&v1.JSONSchemaProps{}, name)] = s.value(values.Schema, name)
		}
		for _, after := range strings.Split(s.rule.Text, name+".")[1:] { // A rule may read a key as a field.
			if s.Float64() < share {
				object[identifier.FindString(after)] = s.value(values.Schema, name)
			}
		}
	}
	return object
}

// edit changes one thing in a value, which it may reuse.
func (s *sampler) edit(schema *v1.JSONSchemaProps, name string, value any) any {
	switch value := value.(type) {
	case []any:
		if len(value) > 0 && s.IntN(4) > 0 {
			i := s.IntN(len(value))
			value[i] = s.edit(schema.Items.Schema, name, value[i])
			return value
		}
	case map[string]any:
		if len(schema.Properties) == 0 {
			break
		}
		key := pick(s, slices.Sorted(maps.Keys(schema.Properties)))
		if value[key] != nil && !slices.Contains(schema.Required, key) && s.IntN(3) == 0 {
			delete(value, key)
		} else {
			value[key] = s.edit(new(schema.Properties[key]), key, value[key])
		}
		return value
	}
	return s.value(schema, name)
}
