package refdoc_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

func TestDescribeEnum(t *testing.T) {
	allowed := []json.RawMessage{[]byte(`"Hot"`), []byte(`"HotFast"`), []byte(`"Off"`)}
	for description, want := range map[string]map[string]string{
		"The mode.\n\n- \"Hot\" (default): heats; - \"Off\": rests":                     {`"Hot"`: "heats", `"Off"`: "rests"},
		"Possible enum values:\n - `\"HotFast\"` means at once.\n - `\"Off\"` is cold.": {`"HotFast"`: "means at once.", `"Off"`: "is cold."},
		"* Hot - heats\n  slowly.\nMore may be added.":                                  {`"Hot"`: "heats slowly."},
		`If set to "Off", nothing happens. See the manual.`:                             {`"Off"`: "nothing happens."},
		"Either Hot (default) or Off (no power is drawn).":                              {`"Off"`: "no power is drawn"},
		"One of Hot, HotFast or Off. If not given, Hot is used.":                        {},
	} {
		got := map[string]string{}
		for _, v := range refdoc.DescribeEnum(description, allowed) {
			got[string(v.Value)] = v.Description
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", description, diff)
		}
	}
}
