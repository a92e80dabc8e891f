package compat_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/diff"
)

// fieldCase is a change to the schema of .spec, and its gravest impact. Each breaking one must have a witness.
type fieldCase struct {
	name, before, after string
	want                diff.Impact
}

func object(properties string, more ...string) string {
	return "{" + strings.Join(append([]string{"type: object, properties: {" + properties + "}"}, more...), ", ") + "}"
}

// one is a change to the keywords of the field .spec.a.
func one(name, shared, before, after string, want diff.Impact) fieldCase {
	field := func(own string) string { return object("a: {" + strings.Trim(shared+", "+own, ", ") + "}") }
	return fieldCase{name, field(before), field(after), want}
}

func rules(texts ...string) string {
	for i, text := range texts {
		texts[i] = fmt.Sprintf("{rule: %q}", text)
	}
	return "x-kubernetes-validations: [" + strings.Join(texts, ", ") + "]"
}

func valueCases() []fieldCase {
	const (
		text, integer, number = "type: string", "type: integer", "type: number"
		words                 = "type: array, items: {type: string}"
		pairs                 = "type: array, items: {type: object, required: [k, j], properties: {k: {type: string}, j: {type: string}}}"
		labels                = "type: object, additionalProperties: {type: string}"
	)
	return []fieldCase{
		one("reworded", text, "description: a", "description: b", diff.Compatible),
		one("pattern dropped", text, "pattern: ^a$", "", diff.Compatible),
		one("pattern widened", text, "pattern: '^[a-z]+$'", "pattern: '^[a-z0-9]+$'", diff.Compatible),
		one("pattern narrowed", text, "pattern: '^[a-z0-9]+$'", "pattern: '^[a-z][a-z0-9]*$'", diff.Breaking),
		one("pattern on a long string", text+", minLength: 5", "", "pattern: '^[a-z]+$'", diff.Breaking),
		one("pattern that the enum meets", text+", enum: [a, b]", "", "pattern: '^[a-z]$'", diff.Compatible),
		one("longer enum", text, "enum: [a]", "enum: [a, b]", diff.Compatible),
		one("shorter enum", text, "enum: [a, b]", "enum: [a]", diff.Breaking),
		one("servers let 1.5 through an enum of 1", "enum: [1, 2]", number, integer, diff.Breaking),
		one("longer enum of numbers", number, "enum: [1, 2]", "enum: [1, 2, 3]", diff.Compatible),
		one("new enum", text, "", "enum: [a, b]", diff.Breaking),
		one("enum of the whole range", integer+", minimum: 1, maximum: 3", "", "enum: [1, 2, 3]", diff.Compatible),
		one("enum loses what was out of bounds", text+", maxLength: 1", "enum: [a, bb]", "enum: [a]", diff.Compatible),
		one("maxLength lowered", text+", pattern: '^[0-9]+(-[0-9]+)*$'", "maxLength: 99", "maxLength: 63", diff.Breaking),
		one("maxLength that the enum meets", text+", enum: [a, bb]", "", "maxLength: 2", diff.Compatible),
		one("maxLength that the pattern implies", text+", pattern: '^a{1,8}$'", "", "maxLength: 8", diff.Compatible),
		one("minLength that the pattern implies", text+", pattern: '^a+$'", "", "minLength: 1", diff.Compatible),
		one("minLength", text, "", "minLength: 1", diff.Breaking),
		one("minLength of 0", text, "", "minLength: 0", diff.Compatible),
		one("same integers", integer, "minimum: 0, exclusiveMinimum: true", "minimum: 1", diff.Compatible),
		one("fewer numbers", number, "minimum: 0, exclusiveMinimum: true", "minimum: 1", diff.Breaking),
		one("bound made exclusive", number+", maximum: 2.5", "", "exclusiveMaximum: true", diff.Breaking),
		one("maximum raised", integer, "maximum: 5", "maximum: 5000", diff.Compatible),
		one("maximum past its format", integer+", format: int32", "", "maximum: 4294967295", diff.Breaking),
		one("maximum within its format", integer+", format: int32", "", "maximum: 2147483647", diff.Compatible),
		one("finer multiple", integer, "multipleOf: 4", "multipleOf: 2", diff.Compatible),
		one("coarser multiple", integer, "multipleOf: 2", "multipleOf: 4", diff.Breaking),
		one("integer to number", "", integer, number, diff.Compatible),
		one("number to integer", "", number, integer, diff.Breaking),
		one("string to int-or-string", "", text, "x-kubernetes-int-or-string: true", diff.Compatible),
		one("int-or-string to string", "", "x-kubernetes-int-or-string: true", text, diff.Breaking),
		one("string to list", "", text, words, diff.Breaking),
		one("new format", text, "", "format: date-time", diff.Breaking),
		one("format that nothing checks", text, "", "format: colour", diff.Compatible),
		one("int32 to int64", integer, "format: int32", "format: int64", diff.Compatible),
		one("no longer nullable", text, "nullable: true", "", diff.Breaking),
		one("nullable", text, "", "nullable: true", diff.Compatible),
		one("default changed", text, "default: a", "default: b", diff.Review),
		one("list made atomic", words, "", "x-kubernetes-list-type: atomic", diff.Compatible),
		one("list made a set", words, "", "x-kubernetes-list-type: set", diff.Breaking),
		one("set made atomic", words, "x-kubernetes-list-type: set", "x-kubernetes-list-type: atomic", diff.Review),
		one("list made a map", pairs, "", "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k]", diff.Breaking),
		one("fewer keys", pairs+", x-kubernetes-list-type: map", "x-kubernetes-list-map-keys: [k, j]", "x-kubernetes-list-map-keys: [k]", diff.Breaking),
		one("more keys", pairs+", x-kubernetes-list-type: map", "x-kubernetes-list-map-keys: [k]", "x-kubernetes-list-map-keys: [k, j]", diff.Review),
		one("maxItems on a set", words+", x-kubernetes-list-type: set", "", "maxItems: 40", diff.Breaking),
		one("maxItems of every value", "type: array, x-kubernetes-list-type: set, items: {type: boolean}", "", "maxItems: 2", diff.Compatible),
		one("minItems", words, "", "minItems: 1", diff.Breaking),
		one("maxProperties", labels, "", "maxProperties: 8", diff.Breaking),
		one("map made atomic", labels, "", "x-kubernetes-map-type: atomic", diff.Review),
		one("map values bounded", "type: object", "additionalProperties: {type: string}", "additionalProperties: {type: string, maxLength: 3}", diff.Breaking),
		one("nulls of a map now count", "type: object, maxProperties: 2, x-kubernetes-preserve-unknown-fields: true", "additionalProperties: {type: string}", "", diff.Review),
		one("map closed", "type: object", "additionalProperties: {type: string}", "", diff.Breaking),
		one("unknown fields pruned", "type: object", "x-kubernetes-preserve-unknown-fields: true", "", diff.Breaking),
		one("unknown fields kept", "type: object", "", "x-kubernetes-preserve-unknown-fields: true", diff.Compatible),
		one("embedded resource", "type: object, x-kubernetes-preserve-unknown-fields: true", "", "x-kubernetes-embedded-resource: true", diff.Breaking),
	}
}

func objectCases() []fieldCase {
	const (
		a, ab, keep = "a: {type: string}", "a: {type: string}, b: {type: string}", "x-kubernetes-preserve-unknown-fields: true"
		mode        = "mode: {type: string, enum: [On1, Off1]}, "
		moreModes   = "mode: {type: string, enum: [On1, Off1, Auto]}, "
		counts      = "low: {type: integer}, high: {type: integer}"
	)
	items := func(properties string) string {
		return "l: {type: array, maxItems: 8, items: " + object(properties, "required: [mode]") + "}"
	}
	return []fieldCase{
		{"optional field", object(a), object(ab), diff.Compatible},
		{"required inside a new optional object", object(a), object(a + ", b: " + object(a, "required: [a]")), diff.Compatible},
		{"new required field", object(a), object(ab, "required: [b]"), diff.Breaking},
		{"new required field with a default", object(a), object(a+", b: {type: string, default: x}", "required: [b]"), diff.Compatible},
		{"made required", object(a), object(a, "required: [a]"), diff.Breaking},
		{"made required with a default", object(a), object("a: {type: string, default: x}", "required: [a]"), diff.Compatible},
		{"required loses its default", object("a: {type: string, default: x}", "required: [a]"), object(a, "required: [a]"), diff.Breaking},
		{"made optional", object(a, "required: [a]"), object(a), diff.Compatible},
		{"optional, but a rule reads it", object(a, "required: [a]", rules("self.a != 'x'")), object(a, rules("self.a != 'x'")), diff.Review},
		{"optional, but a rule above passes it on", object("o: "+object(a, "required: [a]"), rules("!has(self.o) || self.o.a.matches('^a')")),
			object("o: "+object(a), rules("!has(self.o) || self.o.a.matches('^a')")), diff.Review},
		{"optional, and the rule allows for it", object(a, "required: [a]", rules("!has(self.a) || self.a != 'x'")), object(a, rules("!has(self.a) || self.a != 'x'")), diff.Compatible},
		{"guarded loop widened", object(items(moreModes), rules("has(self.l) ? self.l.all(x, x.mode in ['On1']) : true")),
			object(items(moreModes), rules("has(self.l) ? self.l.all(x, x.mode in ['On1', 'Off1']) : true")), diff.Compatible},
		{"guarded loop narrowed", object(items(moreModes), rules("!has(self.l) || self.l.all(x, x.mode in ['On1', 'Off1'])")),
			object(items(moreModes), rules("!has(self.l) || self.l.all(x, x.mode in ['On1'])")), diff.Breaking},
		{"loop loses its guard", object(items(moreModes)+", "+a, "required: [l]", rules("has(self.a) ? self.l.all(x, x.mode == 'On1') : true")),
			object(items(moreModes)+", "+a, "required: [l]", rules("self.l.all(x, x.mode == 'On1')")), diff.Breaking},
		{"removed", object(ab), object(a), diff.Breaking},
		{"removed but kept", object(ab, keep), object(a, keep), diff.Compatible},
		{"declared where anything was kept", object(a, keep), object(ab, keep), diff.Breaking},
		{"minProperties that required implies", object(ab, "required: [a]"), object(ab, "required: [a]", "minProperties: 1"), diff.Compatible},
		{"new oneOf", object(ab), object(ab, "oneOf: [{required: [a]}, {required: [b]}]"), diff.Breaking},
		{"oneOf gains a new field", object(a, "oneOf: [{required: [a]}]"), object(ab, "oneOf: [{required: [a]}, {required: [b]}]"), diff.Review},
		{"oneOf loses its last branch", object(ab, "oneOf: [{required: [a]}, {required: [b]}]"), object(ab, "oneOf: [{required: [a]}]"), diff.Breaking},
		{"limit within a choice of one", object("first: {type: string}, "+a, "minProperties: 1, maxProperties: 1"),
			object("first: {type: string}, a: {type: string, minLength: 2}", "minProperties: 1, maxProperties: 1"), diff.Breaking},
		{"one rule of many", object(counts, rules(slices.Repeat([]string{"true"}, 20)...)),
			object(counts, rules(append(slices.Repeat([]string{"true"}, 20), "!has(self.low) || self.low > 0")...)), diff.Breaking},
		one("rule against the empty key", "type: object, maxProperties: 8, additionalProperties: {type: string}", "", rules("self.all(k, k.size() != 0)"), diff.Breaking),
		one("rule against long keys", "type: object, maxProperties: 8, additionalProperties: {type: string}", "", rules("self.all(k, k.size() <= 63)"), diff.Breaking),
		{"anyOf gains a branch", object(ab, "anyOf: [{required: [a]}]"), object(ab, "anyOf: [{required: [a]}, {required: [b]}]"), diff.Compatible},
		{"rule on old fields", object(ab), object(ab, rules("!(has(self.a) && has(self.b))")), diff.Breaking},
		{"rule between numbers", object(counts), object(counts, rules("!has(self.low) || !has(self.high) || self.low <= self.high")), diff.Breaking},
		{"rule on a new field", object(a), object(ab, rules("!has(self.b) || has(self.a)")), diff.Compatible},
		{"rule on a new optional", object(a), object(ab, rules("self.?b.orValue('x') != 'y'")), diff.Compatible},
		{"rule that fails without a new field", object(a), object(ab, rules("self.b != 'x'")), diff.Breaking},
		{"rule on a new field's default", object(a), object(a+", b: {type: boolean, default: true}", rules("!self.b || has(self.a)")), diff.Breaking},
		{"rule on a new value", object(mode+a, "required: [mode]"), object(moreModes+a, "required: [mode]", rules("self.mode != 'Auto' || has(self.a)")), diff.Compatible},
		{"rule on a new value of an optional field", object(mode + a), object(moreModes+a, rules("self.mode != 'Auto' || has(self.a)")), diff.Breaking},
		{"rule on new items", object(items(mode + a)), object(items(moreModes+a), rules("!has(self.l) || self.l.filter(x, x.mode == 'Auto').size() <= 1")), diff.Compatible},
		{"rule on old items", object(items(mode + a)), object(items(mode+a), rules("!has(self.l) || self.l.filter(x, x.mode == 'On1').size() <= 1")), diff.Breaking},
		{"rule relaxed", object(ab, rules("has(self.a)")), object(ab, rules("has(self.a) || has(self.b)")), diff.Compatible},
		{"rule dropped", object(a, rules("has(self.a)")), object(a), diff.Compatible},
		{"field behind a rule", object(mode+ab, "required: [mode]", rules("has(self.b) == (self.mode == 'Off1')")),
			object(mode+a+", b: {type: string, maxLength: 2}", "required: [mode]", rules("has(self.b) == (self.mode == 'Off1')")), diff.Breaking},
		one("rule with a higher limit", "type: integer", rules("self <= 5"), rules("self < 10"), diff.Compatible),
		one("rule with a lower limit", "type: integer", rules("self <= 50"), rules("self < 10"), diff.Breaking),
		one("rule that a bound implies", "type: string, maxLength: 5", "", rules("size(self) < 6"), diff.Compatible),
		one("bound that a rule implies", "type: string, "+rules("size(self) < 6"), "", "maxLength: 5", diff.Review),
		one("immutable", "type: string", "", rules("self == oldSelf"), diff.Review),
	}
}

func fieldCases() []fieldCase { return append(valueCases(), objectCases()...) }

func TestFields(t *testing.T) {
	for _, c := range fieldCases() {
		t.Run(c.name, func(t *testing.T) {
			got := worst(judge(t, parse(t, widget(c.before)), parse(t, widget(c.after))))
			if got.Impact != c.want || (got.Witness != nil) != (c.want == diff.Breaking) {
				t.Errorf("%s: got %s (%s) with the witness %s, want %s", got.Message, got.Impact, got.Reason, got.Witness, c.want)
			}
			if (len(got.Hurts) == 0) != (got.Impact == diff.Compatible) {
				t.Errorf("%s hurts %v", got.Impact, got.Hurts)
			}
		})
	}
}

func TestWitnessIsSmallest(t *testing.T) {
	others := "b: {type: string}, c: {type: integer, default: 1}, "
	before := widget(object(others+"a: {type: array, items: {type: string}}", "required: [c]"))
	after := widget(object(others+"a: {type: array, maxItems: 1, items: {type: string}}", "required: [c]"))
	want := `{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"witness"},"spec":{"a":["a","a"]}}`
	if d := cmp.Diff(want, string(worst(judge(t, parse(t, before), parse(t, after))).Witness)); d != "" {
		t.Error(d)
	}
}

func TestStatusHasWitnesses(t *testing.T) {
	crd := func(keywords string) string {
		return strings.NewReplacer("{spec:", "{status:", "storage: true", "storage: true, subresources: {status: {}}").Replace(widget(object("a: {" + keywords + "}")))
	}
	got := worst(judge(t, parse(t, crd("type: string")), parse(t, crd("type: string, minLength: 1"))))
	if got.Impact != diff.Breaking || !strings.Contains(string(got.Witness), `"status":{"a":""}`) {
		t.Errorf("got %s with the witness %s", got.Impact, got.Witness)
	}
}

func TestKinds(t *testing.T) {
	base := widget("{type: object}")
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(base) }
	second := func(settings string) string {
		return with("versions: [", "versions: [{name: v2, "+settings+", schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}},")
	}
	for _, c := range []struct {
		name, before, after string
		change              diff.Type
		want                diff.Impact
	}{
		{"new version", base, second("served: true"), diff.Added, diff.Compatible},
		{"served version removed", second("served: true"), base, diff.Removed, diff.Breaking},
		{"unserved version removed", second("served: false"), base, diff.Removed, diff.Review},
		{"stored version removed", strings.Replace(second("served: false"), "spec: {group", "status: {storedVersions: [v2]}, spec: {group", 1), base, diff.Removed, diff.Breaking},
		{"no longer served", second("served: true"), second("served: false"), diff.Served, diff.Breaking},
		{"storage moves between equals", second("served: true"), strings.Replace(second("storage: true, served: true"), "true, storage: true", "true", 1), diff.Storage, diff.Compatible},
		{"scope", base, with("Namespaced", "Cluster"), diff.Scope, diff.Breaking},
		{"kind renamed", base, with("kind: Widget", "kind: Gadget"), diff.Name, diff.Breaking},
		{"plural renamed", base, with("widgets", "widgeti"), diff.Name, diff.Breaking},
		{"short name lost", base, with("[wd]", "[]"), diff.Name, diff.Breaking},
		{"short name gained", base, with("[wd]", "[wd, w]"), diff.Name, diff.Compatible},
		{"status subresource lost", with("storage: true", "storage: true, subresources: {status: {}}"), base, diff.Subresource, diff.Breaking},
		{"columns", base, with("storage: true", "storage: true, additionalPrinterColumns: [{name: A, type: string, jsonPath: .a}]"), diff.Annotation, diff.Compatible},
		{"conversion", base, with("scope:", "conversion: {strategy: Webhook}, scope:"), diff.Conversion, diff.Review},
		{"second CRD of a bundle gone", base + "\n---\n" + with("idget", "heel"), base, diff.Removed, diff.Breaking},
	} {
		t.Run(c.name, func(t *testing.T) {
			verdicts := judge(t, parse(t, c.before), parse(t, c.after))
			if len(verdicts) != 1 || verdicts[0].Type != c.change || verdicts[0].Impact != c.want || verdicts[0].Path != "" {
				t.Errorf("got %+v, want one %s that is %s", verdicts, c.change, c.want)
			}
		})
	}
}
