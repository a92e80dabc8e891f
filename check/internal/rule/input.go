package rule

import "github.com/kubelore/kubelore/finding"

// Rules about reading the input.
var (
	ParseError = &Rule{
		ID: finding.RuleParseError, Severity: finding.Error,
		Summary: "The document is not valid YAML or JSON",
		Help:    "Nothing in it was checked. The other documents and files still are.",
		Example: configMap + "data: {mode: fast\n",
	}
	InputLimit = &Rule{
		ID: finding.RuleInputLimit, Severity: finding.Error,
		Summary: "A document or a rendering is past a limit on its size or its cost",
		Help:    "The limits are far above what real input needs. They keep a hostile or runaway file from using up time and memory.",
		Example: configMap + "data:\n  a: &a [x, x, x, x, x, x, x, x, x, x, x]\n  b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]\n  c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]\n  d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]\n  e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d, *d]\n  f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e, *e]\n",
	}
	UnrenderedTemplate = &Rule{
		ID: finding.RuleUnrenderedTemplate, Severity: finding.Error,
		Summary: "The document is a template",
		Help:    "Render it first, and check the output.",
		Example: service + "  type: {{ .Values.type }}\n",
	}
	RenderFailed = &Rule{
		ID: finding.RuleRenderFailed, Severity: finding.Error,
		Summary: "A chart or a kustomization could not be rendered",
		Help:    "What it would have made was not checked. The message is the renderer's. The example is a kustomization.yaml.",
		Example: "resource: [web.yaml]\n",
	}
	NotRendered = &Rule{
		ID: finding.RuleNotRendered, Severity: finding.Error,
		Summary: "Something is deployed that needs a download, another checkout, a program or values",
		Help: "What it would have made was not checked. There is one finding for each cause, with the command that supplies " +
			"what is missing. To accept the gap, make this rule a warning or ignore it by file. The example is a kustomization.yaml.",
		Example: "resources:\n  - https://git.example.com/team/base.git//app?ref=v1\n",
	}
	UnmatchedPatch = &Rule{
		ID: finding.RuleUnmatchedPatch, Severity: finding.Warning,
		Summary: "A patch's target selects nothing",
		Help:    "Kustomize passes over it without a word. One that several renderings share is reported only if it selects nothing in any. The example is a kustomization.yaml.",
		Example: "configMapGenerator: [{name: settings}]\npatches:\n- target: {kind: Configmap}\n  patch: '[{\"op\": \"add\", \"path\": \"/immutable\", \"value\": true}]'\n",
	}
	UnusedValue = &Rule{
		ID: finding.RuleUnusedValue, Severity: finding.Warning,
		Summary: "No template of a chart can read a value that is set",
		Help: "Helm ignores such a key without a word. With --against it is an error if the earlier chart read the value. " +
			"The example is the values.yaml of a chart whose template reads .Values.replicas.",
		Example: "replicaCount: 6\n",
	}
	RejectedKind = &Rule{
		ID: finding.RuleRejectedKind, Severity: finding.Error,
		Summary: "The kind is one that you chose to refuse",
		Help:    "It is listed in --reject, or under reject in the configuration. Nothing else in the object was checked. The example is run with --reject ConfigMap.",
		Example: configMap,
	}
	MissingType = &Rule{
		ID: finding.RuleMissingType, Severity: finding.Error,
		Summary: "The document lacks apiVersion or kind",
		Help:    "A server needs both to know what the object is. In a directory, a document with neither is skipped, unless it looks like a manifest or shares its file with one.",
		Example: "kind: ConfigMap\nmetadata: {name: settings}\n",
	}
	MissingSchema = &Rule{
		ID: finding.RuleMissingSchema, Severity: finding.Error,
		Summary: "No schema is known for the kind",
		Help:    "Give its CustomResourceDefinition in the input or with --crds, or pass over such objects with --ignore-missing-schemas.",
		Example: "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: big}\n",
	}
	Placeholder = &Rule{
		ID: finding.RulePlaceholder, Severity: finding.Error, Effect: Rejects,
		Summary: "A ${VARIABLE} stands where a server would refuse it",
		Help:    "Substitute it before checking. If a later step does, switch this rule off and the value is passed over. It also fires where a Flux Kustomization surely has no value for a variable.",
		Example: service + "  ports:\n  - port: ${PORT}\n",
	}
	DuplicateKey = &Rule{
		ID: finding.RuleDuplicateKey, Severity: finding.Error,
		Summary: "A map has the same key twice",
		Help:    "kubectl keeps the last value and silently loses the first.",
		Example: configMap + "data:\n  mode: fast\n  mode: safe\n",
	}
	MergeOverwrite = &Rule{
		ID: finding.RuleMergeOverwrite, Severity: finding.Warning,
		Summary: "A YAML merge overwrites a key written before it",
		Help:    "kubectl applies << where it stands. Put it first for the keys beside it to win.",
		Example: configMap + "data:\n  mode: fast\n  <<: {mode: safe}\n",
	}
	KeyNotString = &Rule{
		ID: finding.RuleKeyNotString, Severity: finding.Warning,
		Summary: "YAML reads a key as something other than its text",
		Help:    "Unquoted, y, n, on and off are booleans and 010 is octal, also as keys. Quote the key.",
		Example: configMap + "data:\n  y: \"12\"\n",
	}
	NullValue = &Rule{
		ID: finding.RuleNullValue, Severity: finding.Warning,
		Summary: "A map entry or list item has no value",
		Help:    "A server stores it as an empty value. It is often a template variable that was not set.",
		Example: configMap + "data:\n  mode:\n",
	}
	ToolOutput = &Rule{
		ID: finding.RuleToolOutput, Severity: finding.Note,
		Summary: "A message from the renderer was skipped",
		Help:    "Helm prints which chart it pulled on the same stream as the manifests.",
		Example: "Pulled: charts.example.com/web:1.0.0\nDigest: sha256:0123\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n",
	}
)
