package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/policy/config"
)

func TestAReleasedConfigurationOpensWhole(t *testing.T) {
	t.Chdir(testenv.Data(t, "stored", "config-1"))
	got, err := config.Load("kubelore.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var flags []string
	for _, s := range got.Settings {
		flags = append(flags, fmt.Sprint(s.Flag, " ", strings.Join(s.Values, " ")))
	}
	wantFlags := []string{
		"kubernetes-version 1.30,1.33-1.34", "crds crds git:main:config/crd", "schema-location default schemas",
		"ignore-missing-schemas true", "feature-gates ImageVolume=true", "runtime-config storage.k8s.io/v1beta1=true",
		"exclude vendor/ *.tmp.yaml", "no-gitignore true", "allow-empty true", "render true", "fetch-remote false",
		"load-outside-root true", "values prod.yaml", `set replicas=2 hosts={a,b} list=a\,b first=a,second=b`,
		"skip Secret", "reject apps/v1/DaemonSet", "fail-on warning", "baseline known.json", "from 1.30", "to 1.34",
		"sensitive *token*",
	}
	if diff := cmp.Diff(wantFlags, flags, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Error(diff)
	}
	want := config.Config{
		Severities: []config.Severity{
			{Rule: "suspicious-quantity", Level: "error", Line: 19}, {Rule: "placeholder", Level: "off", Line: 19},
		},
		Ignores: []config.Ignore{{
			Rules: []string{"unknown-field"}, Kinds: []string{"apps/v1/Deployment"}, Names: []string{"web-*"},
			Namespaces: []string{"shop"}, Paths: []string{".spec.replcas"}, Files: []string{"deploy/"}, Line: 21,
		}},
		Diff: config.Diff{FailOn: "review", Accept: []config.Accept{{
			APIVersion: "example.com/v1", Kind: "Backup", Path: ".spec.paused", Change: "removed",
			Reason: "replaced by suspend", Line: 36,
		}}},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(config.Config{}, "File", "Text", "Settings")); diff != "" {
		t.Error(diff)
	}
}
