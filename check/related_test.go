package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
)

// oneLine is an object on one line, so that the nth of a file is on line 2n-1.
func oneLine(apiVersion, kind, metadata, rest string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: %s}, %s}\n", apiVersion, kind, metadata, rest)
}

func workload(metadata, container, more string) string {
	return oneLine("apps/v1", "Deployment", metadata, "spec: {selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: shop}}, "+
		"spec: {containers: [{name: c, image: shop, "+container+"}], "+more+"}}}")
}

// checkFiles takes names and texts in turn, and gives the warnings and errors.
func checkFiles(t *testing.T, options check.Options, files ...string) (lines []string, result *finding.Result) {
	t.Helper()
	var inputs []check.Input
	for i := 0; i < len(files); i += 2 {
		inputs = append(inputs, check.Bytes(files[i], []byte("---\n"+strings.ReplaceAll(strings.TrimSpace(files[i+1]), "\n", "\n---\n"))))
	}
	options.IgnoreMissingSchemas = true
	checker, err := check.New(options)
	if err == nil {
		result, err = checker.Check(t.Context(), inputs...)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d %s %s: %s", f.File, f.Line, f.Severity, f.Rule, f.Message))
	}
	return lines, result
}

func TestObjectsThatContradictEachOther(t *testing.T) {
	service := func(metadata, selector, target string) string {
		return oneLine("v1", "Service", metadata, "spec: {selector: {app: "+selector+"}, ports: [{name: web, port: 80, targetPort: "+target+"}]}")
	}
	ingress := func(backend string) string {
		return oneLine("networking.k8s.io/v1", "Ingress", "shop", "spec: {defaultBackend: {service: "+backend+"}}")
	}
	route := func(backend string) string {
		return oneLine("gateway.networking.k8s.io/v1", "HTTPRoute", "shop", "spec: {rules: [{backendRefs: ["+backend+"]}]}")
	}
	using := func(source string) string { return workload("shop", "env: [{name: A, valueFrom: {"+source+"}}]", "") }
	pods, sound := workload("shop", "ports: [{name: http, containerPort: 8080}]", ""), service("shop", "shop", "http")
	settings := oneLine("v1", "ConfigMap", "settings", "data: {mode: fast}")
	login := oneLine("v1", "Secret", "login", "stringData: {password: hunter2}")
	const broken = " warning broken-reference: "
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"sound": {[]string{"a", pods + sound + ingress("{name: shop, port: {name: web}}") + route("{name: shop, port: 80}")}, ""},

		"twice":                   {[]string{"a", settings + settings + settings}, "a:4 warning duplicate-object: metadata.name repeats ConfigMap settings (a:2)"},
		"twice, once in default":  {[]string{"a", settings + oneLine("v1", "ConfigMap", "settings, namespace: default", "data: {}")}, "a:4 warning duplicate-object: metadata.name repeats ConfigMap settings (a:2)"},
		"in two namespaces":       {[]string{"a", settings + oneLine("v1", "ConfigMap", "settings, namespace: b", "data: {}")}, ""},
		"loose files are choices": {[]string{"a", settings, "b", settings}, ""},
		"a hook of the same name": {[]string{"a", settings + oneLine("v1", "ConfigMap", "settings, annotations: {helm.sh/hook: pre-install}", "data: {}")}, ""},

		"a target port": {[]string{"a", pods, "b", service("shop", "shop", "htp")},
			"b:2" + broken + `ports[0].targetPort is "htp", and Deployment shop (a:2) has no port of that name; did you mean http?`},
		"a number need not be declared": {[]string{"a", pods + service("shop", "shop", "9090")}, ""},
		"other Pods have the port":      {[]string{"a", workload("old", "", "") + pods + sound}, ""},
		"in another directory":          {[]string{"x/a", pods, "y/b", service("shop", "shop", "htp")}, ""},
		"perhaps in that namespace":     {[]string{"a", workload("old", "", "") + sound, "b", strings.Replace(pods, "name: shop", "name: shop, namespace: x", 1)}, ""},
		"an Ingress": {[]string{"a", sound + ingress("{name: shop, port: {number: 8080}}")},
			"a:4" + broken + "defaultBackend.service.port.number is 8080, and Service shop (a:2) has no such port"},
		"a route":              {[]string{"a", sound + route("{name: shop, port: 81}")}, "a:4" + broken + "rules[0].backendRefs[0].port is 81, and Service shop (a:2) has no such port"},
		"a route to elsewhere": {[]string{"a", sound + route("{name: shop, port: 81, kind: Bucket, group: example.com}")}, ""},

		"a key": {[]string{"a", settings + using("configMapKeyRef: {name: settings, key: speed}")},
			"a:4" + broken + `containers[0].env[0].valueFrom.configMapKeyRef.key is "speed", and ConfigMap settings (a:2) has no such key`},
		"a key of a volume": {[]string{"a", login + workload("shop", "", "volumes: [{name: v, secret: {secretName: login, items: [{key: user, path: u}]}}]")},
			"a:4" + broken + `volumes[0].secret.items[0].key is "user", and Secret login (a:2) has no such key`},
		"an optional key":       {[]string{"a", settings + using("configMapKeyRef: {name: settings, key: speed, optional: true}")}, ""},
		"a Secret to be filled": {[]string{"a", oneLine("v1", "Secret", "login", "type: Opaque") + using("secretKeyRef: {name: login, key: user}")}, ""},
		"merely absent":         {[]string{"a", settings + using("configMapKeyRef: {name: other, key: speed}")}, ""},

		"a name": {[]string{"a", settings + using("configMapKeyRef: {name: setings, key: mode}")},
			"a:4" + broken + `containers[0].env[0].valueFrom.configMapKeyRef.name is "setings", and no ConfigMap here has that name; did you mean settings (a:2)?`},
		"an operator makes it": {[]string{"a", login + oneLine("example.com/v1", "SealedSecret", "logins", "spec: {}") + using("secretKeyRef: {name: logins, key: a}")}, ""},
		"a selector": {[]string{"a", pods + service("shop", "shpo", "80")},
			"a:4" + broken + "selector.app selects no Pod here with app=shpo; those of Deployment shop (a:2) have app=shop"},
		"a selector of other Pods": {[]string{"a", pods + service("shop", "bank", "80")}, ""},
	} {
		got, _ := checkFiles(t, check.Options{}, c.files...)
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestWhatCannotWork(t *testing.T) {
	image := func(text string) string {
		return strings.Replace(workload("a", "", ""), "image: shop", "image: '"+text+"'", 1)
	}
	set := func(length int) string {
		return strings.Replace(workload(strings.Repeat("a", length), "", ""), "Deployment", "StatefulSet", 1)
	}
	node := func(port string) string {
		return oneLine("v1", "Service", "a", "spec: {type: NodePort, ports: [{port: 1, nodePort: "+port+"}]}")
	}
	for manifest, want := range map[string]bool{
		image("shop/web:4.5e+07"): true, image("shop/Web"): true, image("web:"): true, image("https://example.com/web"): true,
		image("web:<no value>"): true, image("web@sha256:abc"): true,
		image("example.com:5000/a/b_c:V1.0"): false, image("${IMAGE}"): false, image("ko://example.com/web"): false,
		image("example.com/PROJECT_ID/web"): false, image(" "): false,

		workload("a", "ports: [{name: web, containerPort: 1}], livenessProbe: {tcpSocket: {port: http}}", ""): true,
		workload("a", "ports: [{name: web, containerPort: 1}], livenessProbe: {tcpSocket: {port: web}}", ""):  false,
		workload("a", "lifecycle: {preStop: {httpGet: {port: http}}}", ""):                                    true,
		workload("a", "readinessProbe: {httpGet: {port: 80}}", ""):                                            false,

		set(52): false, set(53): true, node("29999"): true, node("30000"): false, node("32767"): false, node("32768"): true,
	} {
		got, result := checkFiles(t, check.Options{}, "a", manifest)
		if result.Summary.Valid != 1 || want != (len(got) == 1 && strings.Contains(got[0], "warning cannot-work")) || !want && got != nil {
			t.Errorf("%s%q", manifest, got)
		}
	}
}
