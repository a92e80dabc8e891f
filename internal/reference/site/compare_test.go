package site

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/report"
)

// compareAsDiffDoes holds what pages show to what kubelore diff gives, for all neighbouring pairs and some distant ones.
func compareAsDiffDoes(b browser, home, files string) {
	holdToDiff(b, home, "kubernetes", func(label string) string { return filepath.Join(files, "v"+label+".json.gz") },
		"apps/v1/Deployment", "batch/v1/Job", "core/v1/Pod", "core/v1/Service", "core/v1/PersistentVolumeClaim", "batch/v1beta1/CronJob",
		"autoscaling/v2/HorizontalPodAutoscaler", "networking.k8s.io/v1/Ingress", "apiextensions.k8s.io/v1/CustomResourceDefinition",
		"policy/v1beta1/PodDisruptionBudget")
	holdToDiff(b, home, "keda", func(label string) string { return "keda@" + label },
		"keda.sh/v1alpha1/ScaledObject", "keda.sh/v1alpha1/ScaledJob", "keda.sh/v1alpha1/TriggerAuthentication",
		"keda.sh/v1alpha1/ClusterTriggerAuthentication", "eventing.keda.sh/v1alpha1/CloudEventSource",
		"eventing.keda.sh/v1alpha1/ClusterCloudEventSource", "keda.k8s.io/v1alpha1/ScaledObject", "keda.k8s.io/v1alpha1/TriggerAuthentication")
}

func holdToDiff(b browser, home, project string, source func(label string) string, kinds ...string) {
	b.open(home + project + "/")
	labels := value[[]string](b, "page.releases")
	n := len(labels)
	pairs := [][2]int{{0, n - 1}, {n - 1, 0}, {n / 2, n - 2}, {n - 3, n / 3}, {n / 4, 3 * n / 4}}
	for i := 1; i < n; i++ {
		pairs = append(pairs, [2]int{i - 1, i})
	}
	compare := func(pair [2]int) {
		b.until(`(go(addressOf(page.dir, {from: %q, release: %q}), {}), true)`, labels[pair[0]], labels[pair[1]])
		b.until(`byId("_comparison").dataset.pair === "%d %d"`, pair[0], pair[1])
	}
	want, results := make([]map[string][]string, len(pairs)), make([]*diff.Result, len(pairs))
	for i, pair := range pairs {
		result, err := kubelore.Diff(b.t.Context(), kubelore.DiffOptions{Old: source(labels[pair[0]]), New: source(labels[pair[1]])})
		if err != nil {
			b.t.Fatal(err)
		}
		want[i], results[i] = map[string][]string{}, result
		var names []string
		for _, v := range result.Changes {
			k := cmp.Or(v.NewKind, v.OldKind)
			kind := refdoc.GroupName(k.Group()) + "/" + k.Version() + "/" + k.Name()
			want[i][kind], names = append(want[i][kind], asShown(v)), append(names, v.Kind+" "+v.APIVersion)
		}
		compare(pair)
		listed := value[[]string](b, `all("#_comparison .path").map((e) => e.textContent)`)
		if difference := gocmp.Diff(slices.Compact(slices.Sorted(slices.Values(names))), slices.Sorted(slices.Values(listed))); difference != "" {
			b.t.Errorf("the kinds from %s to %s (-diff +site):\n%s", labels[pair[0]], labels[pair[1]], difference)
		}
	}
	for _, kind := range kinds {
		b.open(home + project + "/" + kind + "/")
		for i, pair := range pairs {
			compare(pair)
			holdToTotals(b, kind, *results[i])
			got := value[[]string](b, `all("#_comparison li[data-versions~='%s']").map((li) =>
				[li.parentElement.dataset.sort, li.firstChild.textContent, li.dataset.impact, li.querySelector(".message")?.textContent].join(" "))`, strings.Split(kind, "/")[1])
			if difference := gocmp.Diff(slices.Compact(slices.Sorted(slices.Values(want[i][kind]))), slices.Sorted(slices.Values(got))); difference != "" {
				b.t.Errorf("%s from %s to %s (-diff +site):\n%s", kind, labels[pair[0]], labels[pair[1]], difference)
			}
		}
	}
}

// holdToTotals compares the page's total with the last line of diff for all the API versions of a kind, named as group/version/Kind.
func holdToTotals(b browser, kind string, result diff.Result) {
	parts := strings.Split(kind, "/")
	result.Warnings, result.Changes = nil, slices.DeleteFunc(slices.Clone(result.Changes), func(v diff.Verdict) bool {
		return refdoc.GroupName(kindOf(v.Change).Group()) != parts[0] || v.Kind != parts[2]
	})
	var printed strings.Builder
	if err := report.DiffText(&printed, result, report.Options{}); err != nil {
		b.t.Fatal(err)
	}
	_, want, _ := strings.Cut(printed.String(), result.Old+" to "+result.New+": ")
	if got := value[string](b, `document.querySelector("#_comparison .total").textContent`); len(result.Changes) > 0 && got+"\n" != want {
		b.t.Errorf("%s from %s to %s has %q, and diff prints %q", kind, result.Old, result.New, got, want)
	}
}

func TestComparingAcrossAPIVersions(t *testing.T) {
	b := openBrowser(t)
	root, _ := build(t, of(read(t, "", "cert-manager@0.16..1.7")))
	holdToDiff(b, publish(t, root), "cert-manager", func(label string) string { return "cert-manager@" + label },
		"cert-manager.io/v1/Certificate", "cert-manager.io/v1alpha2/Certificate", "acme.cert-manager.io/v1/Order")
}

// asShown leaves out of a message what the heading of its list says.
func asShown(v diff.Verdict) string {
	sort := "other"
	if v.Type == diff.Added || v.Type == diff.Removed || v.Type == diff.Description {
		sort = string(v.Type)
	}
	message := strings.TrimSuffix(strings.TrimSuffix(v.Message, "description changed"), ": ")
	if message == sort {
		message = ""
	}
	return fmt.Sprint(sort, " ", cmp.Or(strings.TrimPrefix(v.Path, "."), "the kind"), " ", v.Impact, " ", message)
}
