package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/openapi"
)

// widgets makes a series from labels, each followed by the versions of its CRD.
func widgets(t *testing.T, releases ...string) []history.Snapshot {
	t.Helper()
	var series []history.Snapshot
	for pair := range slices.Chunk(releases, 2) {
		doc, err := openapi.Parse(pair[0], []byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
			spec: {group: example.com, names: {kind: Widget, plural: widgets}, versions: [`+pair[1]+`]}}`))
		if err != nil {
			t.Fatal(err)
		}
		series = append(series, history.Snapshot{Label: pair[0], Spec: doc})
	}
	return series
}

func apiVersion(name, flags, fields string) string {
	return fmt.Sprintf("{name: %s, %s, schema: {openAPIV3Schema: {type: object, properties: {%s}}}},", name, flags, fields)
}

func v1(fields string) string { return apiVersion("v1", "served: true, storage: true", fields) }

// story lists a history's changes, oldest first.
func story(h history.History) []string {
	var lines []string
	for _, release := range slices.Backward(h.Releases) {
		for _, c := range release.Changes {
			line := strings.Join(strings.Fields(release.Label+" "+c.Path+" "+c.Message), " ")
			if c.Backport {
				line += " (backport)"
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestBackports(t *testing.T) {
	none, b := v1("a: {}"), v1("a: {}, b: {}")
	enum := func(values string) string { return v1("a: {enum: [" + values + "]}") }
	for name, test := range map[string]struct{ releases, want []string }{
		"a field reaches two lines": {
			[]string{"v1.0.0", none, "v1.0.5", b, "v1.1.0", none, "v1.1.2", b},
			[]string{"v1.0.5 .b added (backport)", "v1.1.2 .b added"},
		},
		"three lines": {
			[]string{"1.0.0", none, "1.0.4", b, "1.1.0", none, "1.1.2", b, "1.2.0", none, "1.2.1", b},
			[]string{"1.0.4 .b added (backport)", "1.1.2 .b added (backport)", "1.2.1 .b added"},
		},
		"it passes a line by": {
			[]string{"c-1.0.0", none, "c-1.0.5", b, "c-1.1.0", none, "c-1.2.0", b},
			[]string{"c-1.0.5 .b added (backport)", "c-1.2.0 .b added"},
		},
		"a removal is backported": {
			[]string{"v1.0.0", b, "v1.0.5", none, "v1.1.0", b, "v1.1.2", none},
			[]string{"v1.0.5 .b removed (backport)", "v1.1.2 .b removed"},
		},
		"the minor release has a change of its own there": {
			[]string{"v1.0.0", enum("p"), "v1.0.5", enum("p, r"), "v1.1.0", enum("p, q"), "v1.1.2", enum("p, q, r")},
			[]string{`v1.0.5 .a enum gained "r" (backport)`, `v1.1.0 .a enum gained "q"`, `v1.1.2 .a enum gained "r"`},
		},
		"new work in patches is not repeated": {
			[]string{"v1.0.0", enum("p"), "v1.0.5", enum("p, r"), "v1.1.0", enum("p, q, r"), "v1.1.2", enum("p, q, r, s")},
			[]string{`v1.0.5 .a enum gained "r"`, `v1.1.0 .a enum gained "q"`, `v1.1.2 .a enum gained "s"`},
		},
		"a field from a patch is really removed": {
			[]string{"v1.0.0", none, "v1.0.5", b, "v1.1.0", none, "v1.2.0", none},
			[]string{"v1.0.5 .b added", "v1.1.0 .b removed"},
		},
		"an old field is removed and put back": {
			[]string{"v1.0.0", b, "v1.0.5", b, "v1.1.0", none, "v1.1.1", b},
			[]string{"v1.1.0 .b removed", "v1.1.1 .b added"},
		},
	} {
		got := story(history.Of(widgets(t, test.releases...), "example.com/v1", "Widget", ""))
		if d := cmp.Diff(test.want, got); d != "" {
			t.Errorf("%s (-want +got):\n%s", name, d)
		}
	}
}

func TestABackportedFieldHasAGap(t *testing.T) {
	none, b := v1("a: {}"), v1("a: {}, b: {}")
	series := widgets(t, "v1.0.0", none, "v1.0.5", b, "v1.1.0", none, "v1.1.1", none, "v1.1.2", b)
	h := history.Of(series, "example.com/v1", "Widget", ".b")
	if h.Since != "v1.0.5" || h.Removed != "" || !cmp.Equal(h.Gaps, []history.Gap{{From: "v1.1.0", To: "v1.1.1"}}) {
		t.Errorf("since %s, removed %q, gaps %v", h.Since, h.Removed, h.Gaps)
	}
}

func TestAcrossVersions(t *testing.T) {
	series := widgets(t,
		"v1.0.0", apiVersion("v1beta1", "served: true, storage: true", "a: {}"),
		"v1.1.0", apiVersion("v1beta1", "served: true, storage: true", "a: {}, old: {}"),
		"v2.0.0", apiVersion("v1beta1", "served: true, storage: true", "a: {}, old: {}")+apiVersion("v1", "served: true", "a: {}"),
		"v2.1.0", apiVersion("v1beta1", "served: true, deprecated: true", "a: {}, old: {}")+v1("a: {}, b: {}"),
		"v3.0.0", apiVersion("v1beta1", "served: false, deprecated: true", "a: {}, old: {}")+v1("a: {}, b: {}"),
		"v4.0.0", v1("a: {}, b: {}"))
	h := history.Across(series, "example.com", "Widget", "")
	want := []string{
		"v1.1.0 .old added",
		"v2.0.0 v1 is added", "v2.0.0 .old removed",
		"v2.1.0 v1beta1 is now deprecated", "v2.1.0 v1 is now the storage version", "v2.1.0 .b added",
		"v3.0.0 v1beta1 is no longer served",
		"v4.0.0 v1beta1 is removed",
	}
	if d := cmp.Diff(want, story(h)); d != "" || h.Since != "v1.0.0" || h.FirstAs != "example.com/v1beta1" {
		t.Errorf("%s since %s (-want +got):\n%s", h.APIVersion, h.Since, d)
	}
	if got := h.Releases[3].Compared; !slices.Equal(got, []string{"example.com/v1beta1", "example.com/v1"}) {
		t.Errorf("%s compares %v", h.Releases[3].Label, got)
	}
	if old := history.Across(series, "example.com", "Widget", ".old"); old.Since != "v1.1.0" || old.Removed != "v4.0.0" {
		t.Errorf("a field of the beta alone is there from %s until %s", old.Since, old.Removed)
	}
}

func TestJobIsTheSameAcrossVersions(t *testing.T) {
	series := open(t, "all")
	want, got := story(history.Of(series, "batch/v1", "Job", "")), story(history.Across(series, "batch", "Job", ""))
	if d := cmp.Diff(want, got); d != "" || len(want) == 0 {
		t.Errorf("-one version +across:\n%s", d)
	}
}
