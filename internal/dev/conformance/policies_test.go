package conformance_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// sample is a valid object, with the fields that it has once a server has completed it.
type sample struct {
	text   []byte
	fields []field
}

// field is a CEL expression, and its value as CEL spells it.
type field struct{ path, value string }

const dryRun = "?dryRun=All"

func TestPoliciesOnARealServer(t *testing.T) {
	a, d := newAdmitter(t), dice{rand.New(rand.NewPCG(*admissionSeed, 2))}
	var shared []object
	for name, labels := range map[string]object{"shop": {"tier": "front"}, "bank": {"tier": "back", "audited": "yes"}, "plain": {}} {
		shared = append(shared, object{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": name, "labels": labels}})
	}
	for i, namespace := range []string{"shop", "bank", "plain", "default", "shop"} {
		shared = append(shared, object{
			"apiVersion": "v1", "kind": "ConfigMap", "data": object{"most": strconv.Itoa(i)},
			"metadata": object{"name": []string{"limits", "more"}[i/4], "namespace": namespace, "labels": object{"for": "policies"}},
		})
	}
	shared = append(shared, object{"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": object{"name": "limits"}, "value": 2})
	crd, _, err := conformance.UpdateCRD(testenv.Data(t, "conformance", "updates"))
	if err != nil {
		t.Fatal(err)
	}
	shared = append(shared, manifest.ReadAll(crd)[0].Root.Value().(object))
	a.create(shared...)
	a.await(func() bool {
		response, _ := a.server.Do(t.Context(), http.MethodGet, "/apis/"+manifest.ReadAll(crd)[0].Root.At("spec", "group").Str(), nil)
		return response.Status == http.StatusOK
	})
	samples := a.samples()
	cases := make([][]object, *admissionCases)
	for i := range cases {
		cases[i] = d.policyCase(fmt.Sprint("case-", i), samples[d.IntN(len(samples))])
		a.create(cases[i][:2]...)
	}
	a.awaitPolicies()
	for _, c := range cases {
		response := a.post(c[2], dryRun)
		var want finding.Severity
		said := strings.Join(response.Warnings, "\n")
		switch {
		case strings.Contains(string(response.Body), "ValidatingAdmissionPolicy '"):
			want, said = finding.Error, manifest.ReadAll(response.Body)[0].Root.Get("message").Str()
		case response.Status != http.StatusCreated:
			continue
		case strings.Contains(said, "ValidatingAdmissionPolicy '"):
			want = finding.Warning
		}
		message := regexp.MustCompile(`: (fixed \d|computed [a-z0-9.-]+)(\n|$)`).FindString(said)
		if c[2]["kind"] == "Secret" {
			message = ""
		}
		a.compare("admission-policy", want, message, slices.Concat(shared, c)...)
	}
	a.sumUp()
}

func (a *admitter) await(done func() bool) {
	for range 1200 {
		if done() {
			return
		}
		time.Sleep(100 * time.Millisecond)
	}
	a.t.Fatal("the server did not catch up")
}

// awaitPolicies waits until a last policy, which has parameters, takes effect.
func (a *admitter) awaitPolicies() {
	c := dice{rand.New(rand.NewPCG(0, 0))}.policyCase("last", sample{[]byte(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "last"}}`), []field{{"1", "1"}}})
	rule := object{"apiGroups": list{""}, "apiVersions": list{"v1"}, "operations": list{"CREATE"}, "resources": list{"configmaps"}}
	c[0]["spec"] = object{
		"paramKind": object{"apiVersion": "v1", "kind": "ConfigMap"}, "matchConstraints": object{"resourceRules": list{rule}},
		"validations": list{object{"expression": "params == null", "message": "in effect"}},
	}
	c[1]["spec"] = object{
		"policyName": "last", "validationActions": list{"Deny"}, "paramRef": object{"name": "limits", "parameterNotFoundAction": "Deny"},
		"matchResources": object{"objectSelector": object{"matchLabels": object{"case": "last"}}},
	}
	a.create(c[:2]...)
	a.await(func() bool { return strings.Contains(string(a.post(c[2], dryRun).Body), "in effect") })
}

// samples are the fixtures of the kinds that policies are mostly written for.
func (a *admitter) samples() (samples []sample) {
	files, _ := filepath.Glob(testenv.Data(a.t, "conformance", "valid", "*.yaml"))
	kinds := strings.Fields("Pod Deployment StatefulSet DaemonSet Job CronJob Service Ingress NetworkPolicy ConfigMap Secret " +
		"ServiceAccount PersistentVolumeClaim PersistentVolume StorageClass RoleBinding ClusterRole ClusterRoleBinding Namespace " +
		"HorizontalPodAutoscaler PodDisruptionBudget LimitRange Database")
	for _, file := range append(files, testenv.Data(a.t, "conformance", "updates", "seeds.yaml")) {
		objects, err := conformance.Objects(file)
		if err != nil {
			a.t.Fatal(err)
		}
		for _, text := range objects {
			e := manifest.ReadAll(text)[0]
			if !slices.Contains(kinds, e.Kind) || e.Name == "" {
				continue
			}
			if response := a.post(e.Root.Value().(object), dryRun); response.Status == http.StatusCreated {
				samples = append(samples, sample{text, fieldsOf(nil, "object", manifest.ReadAll(response.Body)[0].Root)})
			}
		}
	}
	return samples
}

// fieldsOf leaves out the values that a server chooses.
func fieldsOf(fields []field, path string, n *tree.Node) []field {
	if slices.Contains(strings.Fields("uid creationTimestamp managedFields status clusterIP clusterIPs nodePort healthCheckNodePort"), n.Key) ||
		strings.HasSuffix(n.Key, "controller-uid") {
		return fields
	}
	switch n.Kind {
	case tree.Null:
	case tree.List, tree.Map:
		if n.Parent != nil && n.Key != "metadata" {
			fields = append(fields, field{"size(" + path + ") > 0", strconv.FormatBool(len(n.Items) > 0)})
		}
		for i := range n.Items {
			step := "[" + strconv.Itoa(i) + "]"
			if key := n.Items[i].Key; n.Kind == tree.Map && (strings.ContainsAny(key, "./-_") || key == "namespace") {
				step = "[" + strconv.Quote(key) + "]"
			} else if n.Kind == tree.Map {
				step = "." + key
			}
			fields = fieldsOf(fields, path+step, &n.Items[i])
		}
	default:
		fields = append(fields, field{path, string(n.JSON())})
	}
	return fields
}

// policyCase is a policy, its binding, and an object that only that binding selects.
func (d dice) policyCase(name string, s sample) []object {
	var subject object
	_ = json.Unmarshal(s.text, &subject)
	metadata := subject["metadata"].(object)
	if metadata["labels"] == nil {
		metadata["labels"] = object{}
	}
	metadata["labels"].(object)["case"] = name
	delete(metadata, "namespace")
	api := catalog.Embedded().API(subject["apiVersion"].(string), subject["kind"].(string))
	if api == nil {
		api = &catalog.API{APIVersion: subject["apiVersion"].(string), Plural: "databases", Namespaced: true}
	}
	if api.Namespaced && d.IntN(5) > 0 {
		metadata["namespace"] = d.of("shop", "bank", "plain")
	}
	policy := object{"matchConstraints": d.resources(api, metadata["name"], true)}
	binding := object{"policyName": name, "matchResources": d.resources(api, metadata["name"], false)}
	binding["matchResources"].(object)["objectSelector"] = object{"matchLabels": object{"case": name}}
	binding["validationActions"] = d.of(list{"Deny"}, list{"Deny"}, list{"Deny", "Audit"}, list{"Warn"}, list{"Warn"}, list{"Audit"})
	d.maybe(2, policy, "failurePolicy", "Fail", "Ignore")
	more := d.params(policy, binding, api)
	if d.IntN(3) == 0 {
		policy["matchConditions"] = list{object{"name": "first", "expression": d.expression(s)}, object{"name": "second", "expression": "true"}}
	}
	if d.IntN(3) == 0 {
		policy["variables"] = list{object{"name": "one", "expression": d.expression(s, more...)}, object{"name": "other", "expression": "!variables.one"}}
		more = append(more, "variables.one == true", "variables.other == true")
	}
	more = append(more, "namespaceObject == null", "'tier' in namespaceObject.metadata.labels", "namespaceObject.metadata.name != 'shop'")
	var validations list
	for i := range 1 + d.IntN(2) {
		validation := object{"expression": d.expression(s, more...)}
		d.maybe(2, validation, "message", fmt.Sprint("fixed ", i))
		d.maybe(3, validation, "messageExpression", "'computed ' + string(object.metadata.name)", "'computed ' + string(object.absent)", "' '", `'two\nlines'`)
		validations = append(validations, validation)
	}
	policy["validations"] = validations
	d.maybe(15, policy, "auditAnnotations", list{object{"key": "k", "valueExpression": d.of("'seen'", "string(object.absent)")}})
	return []object{
		{"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingAdmissionPolicy", "metadata": object{"name": name}, "spec": policy},
		{"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingAdmissionPolicyBinding", "metadata": object{"name": name}, "spec": binding},
		subject,
	}
}

// params returns the expressions that read them.
func (d dice) params(policy, binding object, api *catalog.API) []string {
	if d.IntN(3) > 0 {
		return nil
	}
	ref := object{"name": "limits", "parameterNotFoundAction": d.of("Allow", "Deny")}
	binding["paramRef"] = ref
	if d.IntN(5) == 0 {
		policy["paramKind"] = object{"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass"}
		d.maybe(6, ref, "namespace", "shop")
		return []string{"params.value > 2", "params.preemptionPolicy == 'PreemptLowerPriority'"}
	}
	policy["paramKind"] = object{"apiVersion": "v1", "kind": "ConfigMap"}
	if api.Kind == "Namespace" || d.IntN(2) == 0 {
		ref["namespace"] = d.of("shop", "bank")
	}
	if d.IntN(3) == 0 {
		delete(ref, "name")
		ref["selector"] = object{"matchLabels": object{"for": "policies"}}
	} else if d.IntN(8) == 0 {
		delete(binding, "paramRef")
	}
	return []string{"int(params.data.most) < 2", "int(params.data.most) > 0", "params == null || params.metadata.name == 'limits'"}
}

func (d dice) resources(api *catalog.API, name any, required bool) object {
	group, version := api.GroupVersion()
	mostly := func(right any, others ...any) list {
		if d.IntN(10) == 0 {
			return list{d.of(others...)}
		}
		return list{d.of(right, right, "*")}
	}
	rule := func() list {
		r := object{
			"apiGroups": mostly(group, "example.org"), "apiVersions": list{d.of(version, "*")},
			"operations": mostly("CREATE", "UPDATE", "DELETE"), "resources": mostly(api.Plural, "*/*", api.Plural+"/status", api.Plural+"/*"),
		}
		d.maybe(8, r, "scope", "*", "Cluster", "Namespaced")
		d.maybe(10, r, "resourceNames", list{name}, list{"another"})
		return list{r}
	}
	resources := object{}
	if required || d.IntN(5) == 0 {
		resources["resourceRules"] = rule()
	}
	d.maybe(15, resources, "excludeResourceRules", rule())
	d.maybe(4, resources, "matchPolicy", "Exact", "Equivalent")
	d.maybe(6, resources, "namespaceSelector", object{"matchLabels": object{"tier": "front"}},
		object{"matchExpressions": list{object{"key": "audited", "operator": "DoesNotExist"}}},
		object{"matchExpressions": list{object{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": list{"shop"}}}})
	return resources
}

func (d dice) expression(s sample, more ...string) string {
	f := s.fields[d.IntN(len(s.fields))]
	switch roll := d.IntN(10); {
	case roll < 3 && len(more) > 0:
		return more[d.IntN(len(more))]
	case roll == 3:
		return d.of("object.spec.absent == 1", "has(object.spec)", "oldObject == null", "request.operation != 'CREATE'",
			"request.name == object.metadata.name", "request.kind.kind == 'Pod'", "request.namespace == 'shop'", "has(object.metadata.uid)",
			"!has(object.metadata.annotations)", "object.?spec.?replicas.orValue(0) < 2", "has(object.metadata.generation)",
			"object.spec.template.spec.containers.all(c, has(c.resources.limits))",
			"object.spec.containers.all(c, quantity(c.resources.requests.memory).isLessThan(quantity('1Gi')))").(string)
	}
	return fmt.Sprintf("(%s) %s %s", f.path, d.of("==", "!="), f.value)
}
