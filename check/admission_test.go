package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
)

func levelled(name, labels string) string {
	return oneLine("v1", "Namespace", name+", labels: {"+strings.ReplaceAll(labels, "+", "pod-security.kubernetes.io/")+"}", "spec: {}")
}

func TestPodSecurity(t *testing.T) {
	onHost, baseline := workload("web, namespace: shop", "", "hostNetwork: true"), levelled("shop", "+enforce: baseline")
	const refused = ":2 error pod-security: the level baseline of namespace shop refuses its Pods: host namespaces"
	for name, c := range map[string]struct {
		deployed string
		files    []string
		want     string
	}{
		"the Namespace comes later": {"", []string{"apps/a", onHost, "namespaces/b", baseline}, "apps/a" + refused},
		"it is deployed":            {baseline, []string{"a", onHost, "b", levelled("shop", "+enforce: privileged")}, ""},
		"it is only deployed":       {strings.Replace(baseline, "labels", "annotations: {helm.sh/resource-policy: keep}, labels", 1), []string{"a", onHost}, "a" + refused},
		"it only warns": {"", []string{"a", onHost + levelled("shop", "+warn: baseline")},
			"a:2 warning pod-security: the level baseline of namespace shop warns of its Pods: host namespaces"},
		"no namespace is default":     {"", []string{"a", workload("web", "", "hostPID: true") + levelled("default", "+enforce: baseline")}, "a" + strings.Replace(refused, "shop", "default", 1)},
		"another namespace":           {"", []string{"a", onHost + levelled("bank", "+enforce: restricted")}, ""},
		"another cluster":             {"", []string{"clusters/east/a", onHost, "clusters/west/b", baseline}, ""},
		"each has its own":            {"", []string{"x/a", onHost + levelled("shop", ""), "y/a", onHost + baseline}, "y/a" + refused},
		"it is for the one beside it": {"", []string{"x/a", onHost, "y/a", onHost, "y/b", baseline}, "y/a" + refused},
		"a level that there is not": {"", []string{"a", levelled("shop", "+enforce: strict")},
			`a:2 error pod-security: the label pod-security.kubernetes.io/enforce is "strict", but must be privileged, baseline or restricted`},
	} {
		var options check.Options
		if c.deployed != "" {
			options.Against = against("---\n" + c.deployed)
		}
		got, result := checkFiles(t, options, c.files...)
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" || result.Summary.Invalid != strings.Count(c.want, " error ") {
			t.Errorf("%s: %+v %s", name, result.Summary, diff)
		}
	}
}

func TestPodSecurityGoesByReleaseAndPointsAtTheField(t *testing.T) {
	probing := workload("web", "livenessProbe: {httpGet: {host: example.com, port: 80}}", "")
	for manifests, want := range map[string]string{
		probing + levelled("default", "+enforce: baseline"):                                                                             "1.34-1.37 .spec.template.spec.containers[0].livenessProbe",
		probing + levelled("default", "+enforce: baseline, +enforce-version: v1.33"):                                                    "",
		workload("web", "}, {name: d, image: d, securityContext: {privileged: true}", "") + levelled("default", "+enforce: restricted"): "1.23-1.37 .spec.template.spec.containers[1].securityContext.privileged",
		workload("web", "", "") + levelled("default", "+enforce: restricted"):                                                           "1.23-1.37 .spec.template.spec.containers[0].securityContext",
	} {
		all, _ := finding.ParseReleases("1.20-1.37")
		_, result := checkFiles(t, check.Options{Targets: all}, "a", manifests)
		got := ""
		for _, f := range result.Findings {
			got += fmt.Sprint(f.Releases, " ", f.Path)
		}
		if object := result.Objects[0]; got != want || (object.Status == finding.Invalid) != (want != "") || *object.Accepted&all != all {
			t.Errorf("%s: %q, %+v", manifests, got, object)
		}
	}
}

func policy(resource, spec, binding string) string {
	const version = "admissionregistration.k8s.io/v1"
	return oneLine(version, "ValidatingAdmissionPolicy", "p", "spec: {matchConstraints: {resourceRules: "+
		"[{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ["+resource+"]}]}, "+spec+"}") +
		oneLine(version, "ValidatingAdmissionPolicyBinding", "b", "spec: {policyName: p, validationActions: [Deny], "+binding+"}")
}

func TestAdmissionPolicies(t *testing.T) {
	web := workload("web", "", "")
	holds := func(expression string) string {
		return `validations: [{expression: "` + expression + `", message: it must}]`
	}
	limited := policy("deployments", "paramKind: {apiVersion: v1, kind: ConfigMap}, "+holds("object.spec.replicas > int(params.data.least)"),
		"paramRef: {name: limits, parameterNotFoundAction: Deny}")
	const refused, notRun = "a:2 error admission-policy: the policy p refuses the object: ", "b:1 note rule-not-run: objects on which admission or checks across objects were not run in full: 1, for which they need "
	for name, c := range map[string]struct{ deployed, object, settings, want string }{
		"after defaults":  {"", web, policy("deployments", holds("object.spec.replicas == 1 && object.metadata.namespace == 'default'"), ""), ""},
		"refused":         {"", web, policy("deployments", holds("object.spec.replicas > 1"), ""), refused + "it must"},
		"without a bound": {"", web, strings.Split(policy("deployments", holds("false"), ""), "\n")[0], ""},
		"a parameter":     {"", web, limited + oneLine("v1", "ConfigMap", "limits", "data: {least: '1'}"), refused + "it must"},
		"a deployed one":  {oneLine("v1", "ConfigMap", "limits", "data: {least: '1'}"), web, limited, refused + "it must"},
		"none":            {"", web, limited, notRun + "parameters that are not in the input"},
		"the user": {"", web, policy("deployments", `variables: [{name: who, expression: request.userInfo.username}], `+holds("variables.who == 'a'"), ""),
			notRun + "the requesting user or the authorizer"},
		"the authorizer in a condition": {"", web, policy("deployments", `matchConditions: [{name: a, expression: "!authorizer.path('/').check('get').allowed()"}], `+holds("false"), ""),
			notRun + "the requesting user or the authorizer"},
		"an unknown namespace": {"", workload("web, namespace: shop", "", ""), policy("deployments", holds("false"), "matchResources: {namespaceSelector: {matchLabels: {a: b}}}"),
			notRun + "a Namespace that is not in the input"},
		"an update": {workload("web", "args: [old]", ""), web,
			policy("deployments", holds("oldObject == null || object.spec.template == oldObject.spec.template"), ""), refused + "it must"},
		"a Secret's value is not computed into a message": {"", oneLine("v1", "Secret", "login", "stringData: {a: hunter2}"),
			policy("secrets", `validations: [{expression: "false", messageExpression: "string(object.data.a)"}, {expression: "{'a': true}[object.data.a]"}]`, ""),
			refused + "an expression cannot be evaluated\n" + refused + "this must hold: false"},
	} {
		var options check.Options
		if c.deployed != "" {
			options.Against = against("---\n" + c.deployed)
		}
		got, _ := checkFiles(t, options, "a", c.object, "b", c.settings)
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
