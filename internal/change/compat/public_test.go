package compat_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/source"
)

var public struct {
	once     sync.Once
	verdicts map[string][]diff.Verdict
}

// publicVerdicts judges every neighbouring pair of the public CRDs, by names like "karpenter v1.0.0 v1.2.0".
func publicVerdicts(t *testing.T) map[string][]diff.Verdict {
	testenv.Shared(t, "crds")
	public.once.Do(func() {
		public.verdicts = map[string][]diff.Verdict{}
		for _, project := range []string{"cert-manager", "gateway-api", "kaap", "karpenter", "kubeform"} {
			series, err := new(source.Opener).Series(t.Context(), testenv.Shared(t, "crds", project))
			if err != nil {
				t.Fatal(err)
			}
			for i, s := range series {
				if changes := diff.Documents(s.Spec, s.Spec); len(changes) > 0 {
					t.Errorf("%s %s differs from itself: %+v", project, s.Label, changes[0])
				}
				if i > 0 {
					public.verdicts[project+" "+series[i-1].Label+" "+s.Label] = judge(t, series[i-1].Spec, s.Spec)
				}
			}
		}
	})
	return public.verdicts
}

func TestPublicBreaksHaveWitnesses(t *testing.T) {
	breaks, witnessed := 0, 0
	for _, verdicts := range publicVerdicts(t) {
		for _, v := range verdicts {
			if v.Impact == diff.Breaking && strings.HasPrefix(v.Path, ".spec") {
				breaks++
				if v.Witness != nil {
					witnessed++
				}
			}
		}
	}
	t.Logf("%d pairs; %d of %d breaking changes under .spec have a witness", len(publicVerdicts(t)), witnessed, breaks)
	if breaks == 0 || witnessed*10 < breaks*9 {
		t.Errorf("only %d of %d have a witness", witnessed, breaks)
	}
}

func TestGatewayAPI(t *testing.T) {
	pick := func(pair string, wanted func(diff.Verdict) bool) (found []string) {
		verdicts := publicVerdicts(t)["gateway-api "+pair]
		if len(verdicts) == 0 {
			t.Fatalf("%s has no changes", pair)
		}
		for _, v := range verdicts {
			if wanted(v) {
				found = append(found, strings.Join(strings.Fields(v.Kind+" "+v.Path+" "+v.Keyword+" "+string(v.Impact)), " "))
			}
		}
		return found
	}
	route := func(v diff.Verdict) bool { return v.Kind == "HTTPRoute" && strings.HasSuffix(v.APIVersion, "/v1") }
	for _, pair := range []string{"v1.0.0 v1.1.0", "v1.2.0 v1.3.0"} {
		if found := pick(pair, func(v diff.Verdict) bool { return route(v) && v.Impact == diff.Breaking }); found != nil {
			t.Errorf("%s breaks %v", pair, found)
		}
	}
	proved := pick("v1.4.0 v1.5.0", func(v diff.Verdict) bool { return route(v) && v.Witness != nil })
	if !slices.Contains(proved, "HTTPRoute .spec.rules minItems breaking") {
		t.Errorf("minItems is not among %v", proved)
	}
	enums := pick("v1.4.0 v1.5.0", func(v diff.Verdict) bool { return route(v) && v.Type == diff.Enum })
	if len(enums) == 0 || slices.ContainsFunc(enums, func(s string) bool { return !strings.HasSuffix(s, "compatible") }) {
		t.Errorf("the longer enums are %v", enums)
	}
	lost := pick("v1.1.0 v1.2.0", func(v diff.Verdict) bool {
		return v.Type == diff.Removed && strings.HasSuffix(v.APIVersion, "/v1alpha2")
	})
	if d := cmp.Diff([]string{"GRPCRoute review", "ReferenceGrant review"}, lost); d != "" {
		t.Error(d)
	}
}
