package project_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/catalog"
)

const (
	judgeValue = "(" + module + "check/internal/judge.Value)."
	treeNode   = "(*" + module + "internal/yaml/tree.Node)."
	editValue  = "(*" + module + "internal/yaml/edit.Value)."
)

func TestRulesReadOnlyFieldsThatExist(t *testing.T) {
	known := map[string]bool{}
	for _, name := range catalog.Embedded().TypeNames() {
		for _, field := range catalog.Embedded().Type(name).Fields {
			known[field.Name] = true
		}
	}
	// Rules also read annotations, the keys of a Secret's data, what SOPS adds to an object, and some fields of operators' kinds.
	for key := range strings.FieldsSeq("password ssh-privatekey tls.crt tls.key .dockercfg .dockerconfigjson sops mac " +
		"helm.sh/hook argocd.argoproj.io/hook listeners parentRefs sectionName backendRefs routes services " +
		"allowedRoutes kinds alert record expr repoURL metricType legacySchema helm.sh/hook-weight argocd.argoproj.io/sync-wave") {
		known[key] = true
	}
	f := traceStrings(rulePackages(t))
	read := slices.Concat(
		f.comparedWith(t, judgeValue+"Fields"), f.comparedWith(t, judgeValue+"Name"),
		f.givenTo(t, treeNode+"Get"), // Value.Get and Value.Entry call it.
		f.givenTo(t, treeNode+"At"), f.givenTo(t, editValue+"Get"),
		f.givenTo(t, "("+module+"check/internal/update.field).get"),
	)
	for _, w := range read {
		if !known[w.text] && !strings.Contains(w.text, "kubernetes.io/") {
			t.Errorf("%s: no release has a field %q", w.at, w.text)
		}
	}
	if len(read) < 1500 {
		t.Errorf("only %d names were found", len(read))
	}
}

func TestEveryGateThatIsNamedCanBeSet(t *testing.T) {
	c := catalog.Embedded()
	var gates []string
	for _, w := range traceStrings(rulePackages(t)).givenTo(t, "(*"+module+"internal/schema/catalog.Cluster).Gate") {
		gates = append(gates, w.text)
	}
	if !slices.Contains(gates, "StatefulSetRecreateStrategy") || len(gates) < 30 {
		t.Errorf("the rules name more gates than %v", gates)
	}
	for _, api := range c.APIs {
		if gate := catalog.APIGate(api); gate != "" {
			gates = append(gates, gate)
		}
	}
	for _, name := range c.TypeNames() {
		for _, field := range c.Type(name).Fields {
			for _, variant := range c.FieldGates(name, field.Name) {
				gates = append(gates, strings.Split(variant.Value, ",")...)
			}
		}
	}
	slices.Sort(gates)
	for _, gate := range slices.Compact(gates) {
		if _, err := catalog.NewCluster(c, map[string]bool{gate: true}, nil); err != nil {
			t.Error(err)
		}
	}
}

func TestRulesNameTheirReleases(t *testing.T) {
	for _, p := range rulePackages(t) {
		if p.Name == "rule" {
			continue // Its releases are the targets of examples.
		}
		for _, file := range p.Syntax {
			for n := range ast.Preorder(file) {
				// 0 is no release, and 1 is the step to a neighbour.
				number, ok := n.(*ast.BasicLit)
				if !ok || number.Kind != token.INT || number.Value == "0" || number.Value == "1" {
					continue
				}
				if types.TypeString(p.TypesInfo.TypeOf(number), nil) == module+"finding.Release" {
					t.Errorf("%s: give release %s a name in internal/schema/since", p.Fset.Position(n.Pos()), number.Value)
				}
			}
		}
	}
}
