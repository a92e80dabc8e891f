package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
)

func TestTheLastOf30000ObjectsIsChecked(t *testing.T) {
	objects := make([]string, 30_000)
	for i := range objects {
		objects[i] = fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c%d"}}`, i)
	}
	objects[len(objects)-1] = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "last"}, "dta": {}}`
	checker, err := check.New(check.Options{OmitObjects: true})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		text string
		line int
	}{
		"stream":        {strings.Join(objects, "\n---\n"), 59_999},
		"one JSON line": {`{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(objects, ",") + "]}", 1},
		"YAML List":     {"apiVersion: v1\nkind: List\nitems:\n- " + strings.Join(objects, "\n- "), 30_003},
	} {
		result, err := checker.Check(t.Context(), check.Bytes(name, []byte(c.text)))
		if err != nil {
			t.Fatal(err)
		}
		if result.Summary.Valid != 29_999 || len(result.Findings) != 1 {
			t.Fatalf("%s: %+v with %d findings", name, result.Summary, len(result.Findings))
		}
		f := result.Findings[0]
		if f.Index != 29_999 || f.Line != c.line || !strings.HasPrefix(f.Snippet.Text[f.Snippet.Offset:], `"dta"`) {
			t.Errorf("%s: %+v", name, f)
		}
	}
}
