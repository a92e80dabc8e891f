package kubelore_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore"
)

func TestWhatAServerAcceptsAndCannotWorkIsFound(t *testing.T) {
	enter(t, "wiring")
	if got, result := faults(t, kubelore.CheckOptions{}); got != nil || len(result.Unseen) > 0 {
		t.Fatalf("%q, and unseen %+v", got, result.Unseen)
	}
	const apps, web = "clusters/prod/apps.yaml", "shop/web.yaml"
	// Where the finding is not at the line that was changed, its rule follows the name of its file.
	for _, s := range []slip{
		{apps, "dependsOn: [{name: platform}]", "dependsOn: [{name: database}]", "deploy-order"},
		{apps, "dependsOn: [{name: platform}]", "dependsOn: [{name: widgets}]", "deploy-order"},
		{apps, "dependsOn: [{name: root}]", "dependsOn: [{name: shop}]", apps + " deploy-order"},
		{apps, "name: fleet} # the", "name: flete} # the", "broken-reference"},
		{"platform/edge.yaml", "apiVersion: v1, kind: ConfigMap", "apiVersion: example.com/v1, kind: Widget", "deploy-order"},
		{"charts/widgets/templates/all.yaml", `weight: "-1"`, `weight: "1"`, "charts/widgets/templates/all.yaml deploy-order"},
		{"platform/releases.yaml", "{class: outer}", "{class: inner}", "platform/releases.yaml duplicate-object"},
		{"platform/releases.yaml", "widget-values, namespace: flux-system", "widget-values, namespace: shop", "platform/releases.yaml broken-reference"},
		{web, "kind: ServiceAccount, metadata: {name: web}", "kind: Namespace, metadata: {name: trial}", "duplicate-object"},
		{web, "{port: telemetry}", "{port: metrics}", "broken-reference"},
		{web, "{port: stats}", "{port: telemetry}", "broken-reference"},
		{web, "matchLabels: {service: orders}", "matchLabels: {service: ordres}", "broken-reference"},
		{web, "matchLabels: {service: orders}", "matchLabels: {app: storefront}", "broken-reference"},
		{web, "matchNames: [shop]", "matchNames: [edge]", "broken-reference"},
		{web, "sectionName: plain", "sectionName: secure", "broken-reference"},
		{web, "hostnames: [shop.example.com]", "hostnames: [shop.example.org]", web + " broken-reference"},
		{"clusters/prod/sync.yaml", "tier: public", "tier: private", web + " broken-reference"},
		{"platform/edge.yaml", "kind: HTTPRoute, namespace: shop", "kind: HTTPRoute, namespace: bank", web + " broken-reference"},
		{web, "kind: ClusterIssuer, ", "", "broken-reference"},
		{web, "kind: Role, name", "kind: ClusterRole, name", "broken-reference"},
		{web, "kind: Deployment, name", "kind: StatefulSet, name", "broken-reference"},
		{web, "{name: cpu, target", "{name: memory, target", "cannot-work"},
		{web, "minAvailable: 1, ", "", "cannot-work"},
		{web, "[apps]", "[apps/v1]", "cannot-work"},
		{web, "[configmaps,", "[ConfigMap,", "cannot-work"},
		{web, "[certificates]", "[certificate]", "cannot-work"},
		{web, "[deployments/scale]", "[cronjobs]", "cannot-work"},
		{"shop/settings.yaml", `"timeout": 10`, `"timeout" 10`, "embedded-syntax"},
		{"shop/settings.yaml", "errors_total[5m])", "errors_total[5m]", "embedded-syntax"},
		{"shop/settings.yaml", "on(job)", "on(job job)", "embedded-syntax"},
		{"shop/settings.yaml", "$labels", "$lables", "embedded-syntax"},
		{"argocd/apps.yaml", `svc", namespace: bank}`, `svc", namespace: shop}`, "not-permitted"},
		{"argocd/apps.yaml", "team/fleet.git", "team/secret.git", "not-permitted"},
		{"bank/settings.yaml", "ConfigMap", "ResourceQuota", "argocd/apps.yaml not-permitted"},
		{"bank/settings.yaml", "bank-tools", "tools", "argocd/apps.yaml not-permitted"},
	} {
		t.Run(s.to, func(t *testing.T) {
			want := fmt.Sprintf("%s:%d %s", s.file, change(t, s.file, s.from, s.to), s.rule)
			got, _ := faults(t, kubelore.CheckOptions{})
			if file, rule, isElsewhere := strings.Cut(s.rule, " "); isElsewhere && len(got) == 1 && strings.HasPrefix(got[0], file) {
				want = strings.Fields(got[0])[0] + " " + rule
			}
			if !slices.Equal([]string{want}, got) {
				t.Errorf("want %q, got %q", want, got)
			}
		})
	}
}

func TestWhatIsOnlyAbsentFromAPartIsNoFault(t *testing.T) {
	enter(t, "wiring")
	for _, path := range []string{"shop/web.yaml", "clusters/prod/apps.yaml", "platform", "charts/gadgets"} {
		if got, _ := faults(t, kubelore.CheckOptions{Paths: []string{path}}); got != nil {
			t.Errorf("%s: %q", path, got)
		}
	}
}
