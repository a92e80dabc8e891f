package constraint_test

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/schema/constraint"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func decoded(t *testing.T, text string) any {
	t.Helper()
	if text == "" {
		return nil
	}
	docs, err := tree.ParseAll([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return docs[0].Root.Value()
}

func TestAConstraintTakesOneValueAndBlamesAFieldOfAnother(t *testing.T) {
	for _, c := range []struct{ constraint, old, good, bad, want string }{
		{`{when: [{field: mode, in: [TLS]}], require: [{field: key}]}`, "", `{mode: Plain}`, `{mode: TLS}`, `key is required when mode is "TLS"`},
		{`{when: [{field: a}], require: [{field: b, not: true}]}`, "", `{b: 1}`, `{a: 1, b: 1}`, "b must not be set when a is set"},
		{`{at: x, require: [{among: [a, b], is: equal, value: 1}]}`, "", `{x: {a: 1}}`, `{x: {}}`, "x must have exactly 1 of a and b"},
		{`{at: x, require: [{field: a}, {field: b}]}`, "", `{y: {}}`, `{x: {}}`, "x needs a or b"},
		{
			`{at: "ports[]", require: [{unique: [name]}]}`, "", `{ports: [{name: a}, {name: b}]}`, `{ports: [{name: a}, {name: a}]}`,
			"ports[1] must differ from the earlier items in name",
		},
		{
			`{require: [{field: l, as: items, where: [{field: type, in: [A]}], is: at-most, value: 1}]}`, "",
			`{l: [{type: A}, {type: B}]}`, `{l: [{type: A}, {type: A}]}`, `l must have at most 1 item whose type is "A"`,
		},
		{`{require: [{field: a, as: duration, is: at-most, other: b}]}`, "", `{a: 90m, b: 1d}`, `{a: 90m, b: 1h}`, "a must be at most b"},
		{`{at: name, require: [{as: bytes, is: at-most, value: 2}]}`, "", `{name: é}`, `{name: éa}`, "name must have at most 2 bytes"},
		{`{at: s, require: [{format: cron}]}`, "", `{s: "TZ=UTC 0 9 * * 1-5"}`, `{s: "TZ=UTC"}`, "s must be a cron schedule of five fields, with weekdays from 0 to 6"},
		{
			`{update: true, at: size, require: [{as: quantity, is: at-least, other: "old:"}]}`, `{size: 1Gi}`,
			`{size: 1024Mi}`, `{size: 1G}`, "size must be at least the stored value",
		},
		{
			`{update: true, at: "l[=name].id", require: [{is: equal, other: "old:"}]}`, `{l: [{name: a, id: 1}, {name: b, id: 2}]}`,
			`{l: [{name: b, id: 2}, {name: a, id: 1}]}`, `{l: [{name: b, id: 1}, {name: a, id: 1}]}`, "l[0].id must keep its stored value",
		},
	} {
		var parsed constraint.Constraint
		if err := yaml.Unmarshal([]byte(c.constraint), &parsed); err != nil || parsed.Validate() != nil {
			t.Fatalf("%s: %v, %v", c.constraint, err, parsed.Validate())
		}
		for value, want := range map[string]string{c.good: "", c.bad: c.want} {
			var got []string
			for _, v := range parsed.Check(constraint.Root(decoded(t, value), decoded(t, c.old))) {
				got = append(got, v.Path.Name()+" "+v.Words)
			}
			if strings.Join(got, "; ") != want {
				t.Errorf("%s on %s: got %q, want %q", c.constraint, value, got, want)
			}
		}
	}
}

func TestWordsOutsideTheVocabularyAreRefused(t *testing.T) {
	for _, text := range []string{
		`{at: a}`, `{require: [{pattern: "("}]}`, `{require: [{format: colour}]}`, `{require: [{is: near, value: 1}]}`,
		`{require: [{as: words, is: equal, value: 1}]}`, `{require: [{is: equal}]}`, `{at: "a[-1]", require: [{field: b}]}`,
	} {
		var c constraint.Constraint
		if yaml.Unmarshal([]byte(text), &c) == nil && c.Validate() == nil {
			t.Errorf("%s is taken", text)
		}
	}
}

func TestAPathIsSpeltAsItWasRead(t *testing.T) {
	for _, text := range []string{"", "a.b", "a[0].b[]", "l[=name,port].id", "labels['a.b/c']", "^a", "old:", "old:^a[]"} {
		var p constraint.Path
		if err := p.UnmarshalText([]byte(text)); err != nil || p.String() != text {
			t.Errorf("%q gives %q, %v", text, p, err)
		}
	}
}
