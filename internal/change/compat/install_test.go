package compat_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

func TestACRDThatEtcdCannotStoreIsRefusedAsCheckRefusesIt(t *testing.T) {
	ofKiB := func(n int) *openapi.Document {
		return parse(t, widget("{type: object, description: "+strings.Repeat("a", n<<10)+"}"))
	}
	checker, err := check.New(check.Options{Targets: catalog.Latest().Set()})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		before, after int
		want          diff.Impact
	}{{1, 1535, ""}, {1, 1536, diff.Breaking}, {1600, 1700, diff.Review}, {1600, 1, ""}} {
		pair := &compat.Comparison{Before: ofKiB(c.before), After: ofKiB(c.after)}
		result := &diff.Result{Changes: judge(t, pair.Before, pair.After)}
		all, err := compat.Select(pair.Before, pair.After, nil, "")
		if err != nil {
			t.Fatal(err)
		}
		if err := pair.Install(t.Context(), all, 0, result); err != nil {
			t.Fatal(err)
		}
		var got diff.Verdict
		if last := result.Changes[len(result.Changes)-1]; last.Type == diff.Install {
			got = last
		}
		if got.Impact != c.want || c.want != "" && !strings.Contains(got.Reason, "etcd stores at most 1536 KiB") {
			t.Errorf("%d to %d KiB: got %q (%s), want %q", c.before, c.after, got.Impact, got.Reason, c.want)
		}
		checked, err := checker.Check(t.Context(), check.Bytes("crd.json", pair.After.Kind("example.com/v1", "Widget").CRD()))
		if err != nil || (checked.Summary.Invalid > 0) != (c.want != "") {
			t.Errorf("%d KiB: check disagrees: %+v, %v", c.after, checked, err)
		}
	}
}
