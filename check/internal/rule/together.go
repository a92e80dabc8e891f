package rule

import "github.com/kubelore/kubelore/finding"

// Rules about an object among others, and about what is made from it. They leave alone the releases that accept it.
var (
	PodSecurity = &Rule{
		ID: finding.RulePodSecurity, Severity: finding.Error,
		Summary: "The namespace's Pod Security level refuses the Pod, or the Pods of the workload",
		Help:    "The level is that of the Namespace's labels, in the input or in --against. Its warn level gives a warning.",
		Example: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: default\n" +
			"  labels: {pod-security.kubernetes.io/enforce: baseline}\n---\n" + container + "  hostNetwork: true\n",
	}
	AdmissionPolicy = &Rule{
		ID: finding.RuleAdmissionPolicy, Severity: finding.Error,
		Summary: "A ValidatingAdmissionPolicy refuses the object",
		Help:    "The policy and its binding are in the input or in --against. A binding that only warns gives a warning.",
		Example: `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: owned}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}
  validations:
  - {expression: "has(object.metadata.labels)", message: it needs a label}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: owned}
spec: {policyName: owned, validationActions: [Deny]}
---
` + configMap,
	}
	DuplicateObject = &Rule{
		ID: finding.RuleDuplicateObject, Severity: finding.Warning,
		Summary: "One rendering holds an object twice, or two renderings of a cluster claim it",
		Help:    "The later one replaces the earlier, or the apply fails. Files that nothing renders are each taken by themselves.",
		Example: configMap + "---\n" + configMap,
	}
	BrokenReference = &Rule{
		ID: finding.RuleBrokenReference, Severity: finding.Warning,
		Summary: "An object names a port, key or object that its environment contradicts",
		Help: "The target is there and lacks it or does not admit it, or it is of another kind or in another namespace, or a name is one slip away. " +
			"What is merely absent may come from elsewhere.",
		Example: configMap + "data: {mode: fast}\n---\n" + container +
			"    env:\n    - name: MODE\n      valueFrom: {configMapKeyRef: {name: settings, key: speed}}\n",
	}
	DeployOrder = &Rule{
		ID: finding.RuleDeployOrder, Severity: finding.Warning,
		Summary: "Something waits for what never comes, or is applied before what it needs",
		Help: "Such as a dependsOn that names nothing or makes a cycle, a resource beside the Helm release that brings its CRD, " +
			"or a hook that needs an object which comes later.",
		Example: `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shop}
spec:
  interval: 1h
  prune: true
  sourceRef: {kind: GitRepository, name: fleet}
  dependsOn: [{name: shop}]
`,
	}
	NotPermitted = &Rule{
		ID: finding.RuleNotPermitted, Severity: finding.Error,
		Summary: "An Argo CD project forbids the source, the destination or the kind",
		Help:    "It is reported only if the AppProject is in the input, and nothing there gives projects further permissions.",
		Example: `apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop}
spec:
  sourceRepos: ["*"]
  destinations: [{name: in-cluster, namespace: shop}]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: bank}
spec:
  project: shop
  destination: {name: in-cluster, namespace: bank}
`,
	}
	EmbeddedSyntax = &Rule{
		ID: finding.RuleEmbeddedSyntax, Severity: finding.Warning,
		Summary: "JSON, YAML or PromQL inside a string does not parse",
		Help: "It covers a ConfigMap's keys that end in .json, .yaml or .yml, and the queries and templates of Prometheus rules. " +
			"In a PrometheusRule it is an error, since the operator refuses that. Templates for other programs pass.",
		Example: configMap + "data:\n  settings.json: |\n    {\"retries\": 3 \"timeout\": 10}\n",
	}
	CannotWork = &Rule{
		ID: finding.RuleCannotWork, Severity: finding.Warning,
		Summary: "The server takes the object, and what is made from it must fail",
		Help: "Such as an image that is no reference, a probe on a port name that the container lacks, an RBAC rule that matches nothing, " +
			"an autoscaler on utilization whose Pods have no requests, or a chart that Helm cannot install.",
		Example: container + "    readinessProbe: {httpGet: {port: http}}\n",
	}
)
