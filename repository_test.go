package kubelore_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// enter makes a checkout of a repository of testdata the working directory.
func enter(t *testing.T, name string) {
	t.Helper()
	files := must(txtar.FS(must(txtar.ParseFile(testenv.Data(t, "repository", name+".txtar")))(t)))(t)
	t.Chdir(t.TempDir())
	t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
	must(0, os.CopyFS(".", files))(t)
	must(0, exec.CommandContext(t.Context(), testenv.Program(t, "git"), "init", "-q").Run())(t)
}

// change replaces the one occurrence of a text in a file until the test ends, and returns its line.
func change(t *testing.T, file, from, to string) int {
	t.Helper()
	text := string(must(os.ReadFile(file))(t))
	before, after, _ := strings.Cut(text, from)
	if strings.Count(text, from) != 1 {
		t.Fatalf("%s has %q %d times", file, from, strings.Count(text, from))
	}
	must(0, os.WriteFile(file, []byte(before+to+after), 0o600))(t)
	t.Cleanup(func() { must(0, os.WriteFile(file, []byte(text), 0o600))(t) })
	return 1 + strings.Count(before, "\n")
}

// faults lists the errors and warnings of a check, each as file:line rule. The repositories have gaps on purpose,
// which Unseen shows, so not-rendered is left out.
func faults(t *testing.T, options kubelore.CheckOptions) (places []string, result *finding.Result) {
	t.Helper()
	result = must(kubelore.Check(t.Context(), options))(t)
	for _, f := range result.Findings {
		if f.Severity > finding.Note && f.Rule != finding.RuleNotRendered {
			places = append(places, fmt.Sprintf("%s:%d %s", filepath.ToSlash(f.File), f.Line, f.Rule))
		}
	}
	return places, result
}

func TestASoundRepositoryIsQuiet(t *testing.T) {
	for name, want := range map[string]struct{ objects, unseen []string }{
		"flux": {
			[]string{"Deployment shop/prod-web", "PersistentVolumeClaim shop/prod-orders-data", "Namespace /edge", "Pod jobs/night-shift"},
			[]string{"Helm release cache --fetch-remote", "Flux Kustomization other --fetch-remote"},
		},
		"argo": {
			[]string{"Service /api-blue", "Service /acme-test", "Service red/red", "Namespace /red", "Deployment /web-live"},
			[]string{"Argo CD source scripted ", "ApplicationSet tenants ", "kustomization  --fetch-remote"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, name)
			places, result := faults(t, kubelore.CheckOptions{})
			if places != nil || result.Summary.Valid != result.Summary.Objects {
				t.Errorf("%+v:\n%+v", result.Summary, result.Findings)
			}
			var objects, unseen []string
			for _, o := range result.Objects {
				objects = append(objects, o.Kind+" "+o.Namespace+"/"+o.Name)
			}
			for _, object := range want.objects {
				if !slices.Contains(objects, object) {
					t.Errorf("%s is not among %q", object, objects)
				}
			}
			for _, u := range result.Unseen {
				unseen = append(unseen, u.What+" "+u.Name+" "+u.Flag)
			}
			if diff := cmp.Diff(slices.Sorted(slices.Values(want.unseen)), slices.Sorted(slices.Values(unseen))); diff != "" {
				t.Errorf("unseen (-want +got):\n%s", diff)
			}
		})
	}
}

type slip struct{ file, from, to, rule string }

func slips() map[string][]slip {
	return map[string][]slip{
		"flux": {
			{"clusters/prod/shop.yaml", "apps/shop/overlay", "apps/shop/overlya", "render-failed"},
			{"clusters/prod/shop.yaml", "components/storage", "components/storge", "render-failed"},
			{"clusters/prod/shop.yaml", "targetNamespace: shop", "targetNamespace: Shop_1", "invalid-name"},
			{"clusters/prod/shop.yaml", "namePrefix: prod-", "namePrefix: Prod_", "invalid-name"},
			{"clusters/prod/shop.yaml", "team: checkout", "team: check out", "invalid-label"},
			{"clusters/prod/shop.yaml", `REPLICAS: "3"`, `REPLICAS: "-3"`, "out-of-range"},
			{"clusters/prod/shop.yaml", "APP: orders", "APP: Orders", "invalid-name"},
			{"clusters/prod/settings.yaml", "IfNotPresent", "IfAbsent", "invalid-enum"},
			{"clusters/prod/flux-system/sync.yaml", "minReadySeconds: 10", "minReadySecond: 10", "unknown-field"},
			{"clusters/prod/plain.yaml", "value: ClientIP", "value: Client", "invalid-enum"},
			{"clusters/prod/plain.yaml", "path: /spec/sessionAffinity", "path: /spek/sessionAffinity", "render-failed"},
			{"clusters/prod/plain.yaml", "- target:\n      kind: Service", "- target:\n      kind: Servise", "unmatched-patch"},
			{"clusters/edge/artifacts.yaml", "apps/edge/**", "apps/egde/**", "render-failed"},
			{"clusters/edge/site.yaml", "path: ./site", "path: ./sites", "render-failed"},
			{"apps/edge/namespace.yaml", "tier: edge", "tier: the edge", "invalid-label"},
			{"apps/shop/base/web.yaml", "${DOMAIN/./-}", "${REGION}", "placeholder"},
			{"apps/shop/overlay/kustomization.yaml", "app: web", "app: web!", "invalid-label"},
			{"apps/shop/overlay/kustomization.yaml", "- ../base", "- ../bases", "render-failed"},
			{"apps/shop/overlay/limits.yaml", "memory: 1Gi", "memory: 1GB", "invalid-quantity"},
			{"apps/shop/overlay/limits.yaml", "name: web\nspec", "name: wbe\nspec", "render-failed"},
			{"components/storage/claim.yaml", ":=5Gi", ":=5GB", "invalid-quantity"},
			{"components/unused/budget.yaml", "minAvailable", "minAvailible", "unknown-field"},
			{"apps/plain/deep/service.yaml", "protocol: TCP", "protocol: HTTP", "invalid-enum"},
			{"apps/releases/worker.yaml", "cpu: 500m", "cpu: 500mc", "invalid-quantity"},
			{"apps/releases/worker.yaml", "      limits:", "      limit:", "unknown-field"},
			{"apps/releases/worker.yaml", "threads: 4", "threads: 40", "render-failed"},
			{"apps/releases/worker.yaml", "restart: OnFailure", "restart: Sometimes", "invalid-enum"},
			{"apps/releases/worker.yaml", "night-shift", "Night_Shift", "render-failed"},
			{"apps/releases/worker.yaml", "targetNamespace: jobs", "targetNamespace: Jobs", "invalid-name"},
			{"apps/releases/worker.yaml", "value: Default", "value: Standard", "invalid-enum"},
			{"apps/releases/worker.yaml", "./charts/worker", "./charts/wroker", "render-failed"},
			{"apps/releases/worker-values.yaml", "grace: 30", "grace: -30", "out-of-range"},
			{"apps/releases/worker-values.yaml", "grace: 30", "grace:30", "render-failed"},
			{"charts/worker/values.yaml", "pull: Always", "pull: always", "invalid-enum"},
			{"charts/worker/templates/pod.yaml", ".Values.pull", ".Values.policy.pull", "render-failed"},
			{"charts/worker/templates/pod.yaml", "restartPolicy", "restartPolcy", "unknown-field"},
		},
		"argo": {
			{"apps/api.yaml", "path: charts/service", "path: charts/servce", "render-failed"},
			{"apps/api.yaml", "envs/prod.yaml", "envs/prd.yaml", "render-failed"},
			{"apps/api.yaml", "affinity: None", "affinity: none", "invalid-enum"},
			{"apps/api.yaml", `"8080"`, `"80800"`, "invalid-port"},
			{"apps/api.yaml", "releaseName: api-blue", "releaseName: api.blue", "invalid-name"},
			{"apps/api.yaml", "    namespace: api", "    namespace: API", "invalid-name"},
			{"envs/prod.yaml", "NodePort", "Nodeport", "invalid-enum"},
			{"apps/web.yaml", "-live", "_live", "invalid-name"},
			{"apps/web.yaml", "app: web", "app: w/b", "invalid-label"},
			{"apps/web.yaml", "count: 2", "count: -2", "out-of-range"},
			{"apps/tenants.yaml", "protocol: TCP", "protocol: QUIC", "invalid-enum"},
			{"tenants/acme/config.json", "9090", "90900", "invalid-port"},
			{"teams/red/kustomization.yaml", "7070", "70700", "invalid-port"},
		},
	}
}

// TestASlipIsFoundOnceWhereItWasMade checks the whole repository, and then only the file, as a pre-commit hook would.
func TestASlipIsFoundOnceWhereItWasMade(t *testing.T) {
	// What a wrong path leaves undeployed is checked by itself.
	orphaned := map[string]string{
		"apps/egde/**": "apps/edge/namespace.yaml:4 invalid-name", "path: ./sites": "apps/edge/namespace.yaml:4 invalid-name",
		"- ../bases": "apps/shop/base/web.yaml:5 missing-field",
	}
	for name, all := range slips() {
		t.Run(name, func(t *testing.T) {
			enter(t, name)
			for _, s := range all {
				t.Run(s.to, func(t *testing.T) {
					want := []string{fmt.Sprintf("%s:%d %s", s.file, change(t, s.file, s.from, s.to), s.rule)}
					for _, path := range []string{".", s.file} {
						got, result := faults(t, kubelore.CheckOptions{Paths: []string{path}})
						if !slices.Equal(want, slices.DeleteFunc(got, func(f string) bool { return f == orphaned[s.to] })) {
							t.Errorf("checking %s: want %q, got %q; unseen: %v", path, want, got, result.Unseen)
						}
					}
				})
			}
		})
	}
}

func TestADirectoryIsCheckedAsItIsDeployed(t *testing.T) {
	enter(t, "flux")
	change(t, "apps/plain/deep/service.yaml", "protocol: TCP", "protocol: HTTP")
	for _, dir := range []string{"apps/shop", "apps/shop/base", "components/storage"} {
		if got, result := faults(t, kubelore.CheckOptions{Paths: []string{dir}}); got != nil || result.Summary.Valid == 0 {
			t.Errorf("%s: %q, %+v", dir, got, result.Summary)
		}
	}
}

// TestWhatWasKnownOfAFileStillHolds has a baseline and ignores that were made when files were checked as they stand.
func TestWhatWasKnownOfAFileStillHolds(t *testing.T) {
	enter(t, "flux")
	change(t, "apps/shop/base/web.yaml", "  replicas:", "  paused: maybe\n  replicas:")
	change(t, "apps/shop/overlay/limits.yaml", "resources:", "resource:")
	change(t, "components/storage/claim.yaml", "ReadWriteOnce]", "Once] # kubelore:ignore invalid-enum")
	baseline := filepath.Join(t.TempDir(), "known.json")
	faults(t, kubelore.CheckOptions{Baseline: baseline, WriteBaseline: true, Reading: kubelore.Reading{NoRender: true}})
	if got, result := faults(t, kubelore.CheckOptions{Baseline: baseline}); got != nil || result.Summary.Baselined != 2 {
		t.Errorf("with the baseline: %q, and %d held back", got, result.Summary.Baselined)
	}
	config := kubelore.Config{File: "config.yaml", Text: []byte("{version: 1, ignore: [{name: web, kind: Deployment}]}")}
	if got, _ := faults(t, kubelore.CheckOptions{Judging: kubelore.Judging{Config: config}}); got != nil {
		t.Errorf("with an ignore by name: %q", got)
	}
}

func TestASourceIsKnownByItsRemoteOrASetting(t *testing.T) {
	enter(t, "flux")
	other := t.TempDir()
	must(0, os.CopyFS(filepath.Join(other, "apps", "theirs"), os.DirFS("apps/edge")))(t)
	reading := kubelore.Reading{Repositories: map[string]string{"git@git.example:other/team.git": other}}
	if got, _ := faults(t, kubelore.CheckOptions{Reading: reading}); len(got) != 1 || !strings.HasSuffix(got[0], "theirs/namespace.yaml:4 invalid-name") {
		t.Errorf("with the other repository: %q", got)
	}
	// Once the remote tells which source is this one, a path that happens to be here is not the other's.
	must(0, os.CopyFS("apps/theirs", os.DirFS("apps/plain")))(t)
	must(0, exec.CommandContext(t.Context(), "git", "remote", "add", "origin", "https://git.example/shop/fleet.git").Run())(t)
	_, result := faults(t, kubelore.CheckOptions{})
	if !slices.ContainsFunc(result.Unseen, func(u finding.Unseen) bool { return u.Name == "other" }) {
		t.Errorf("unseen: %+v", result.Unseen)
	}
}
