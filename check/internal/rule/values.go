package rule

import "github.com/kubelore/kubelore/finding"

// Rules about the values of built-in kinds.
var (
	InvalidName = &Rule{
		ID: finding.RuleInvalidName, Severity: finding.Error, Effect: Rejects,
		Summary: "A name has the wrong form",
		Help:    "Most names are lower-case DNS names. The exact form depends on the kind and the field, and the finding states it.",
		Example: "apiVersion: v1\nkind: Namespace\nmetadata: {name: team.shop}\n",
	}
	InvalidLabel = &Rule{
		ID: finding.RuleInvalidLabel, Severity: finding.Error, Effect: Rejects,
		Summary: "A label key or value has the wrong form",
		Help:    "A key is an optional DNS prefix and a slash, then a name. Names and values have at most 63 letters, digits, dashes, underscores and dots.",
		Example: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n  labels: {version: 1.0+build}\n",
	}
	InvalidAnnotation = &Rule{
		ID: finding.RuleInvalidAnnotation, Severity: finding.Error, Effect: Rejects,
		Summary: "An annotation key, or a value that the server reads, is wrong",
		Help:    "Keys have the form of label keys. The server also checks the values of a few annotations of its own.",
		Example: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n  annotations: {owned by: shop}\n",
	}
	InvalidSelector = &Rule{
		ID: finding.RuleInvalidSelector, Severity: finding.Error, Effect: Rejects,
		Summary: "A selector is malformed",
		Help:    "In and NotIn need values. Exists and DoesNotExist take none.",
		Example: "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: web}\nspec:\n  minAvailable: 1\n  selector:\n    matchExpressions: [{key: app, operator: In}]\n",
	}
	SelectorMismatch = &Rule{
		ID: finding.RuleSelectorMismatch, Severity: finding.Error, Effect: Rejects,
		Summary: "A controller's selector does not match its own pod template",
		Help:    "Give the template every label that the selector asks for.",
		Example: "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  selector: {matchLabels: {app: web}}\n  template:\n    metadata: {labels: {app: shop}}\n    spec:\n      containers: [{name: web, image: web:1}]\n",
	}
	OutOfRange = &Rule{
		ID: finding.RuleOutOfRange, Severity: finding.Error, Effect: Rejects,
		Summary: "A number, or the length of a list, is outside its range",
		Help:    "The finding states the range. File modes are octal only with a leading zero.",
		Example: container + "  volumes:\n  - name: keys\n    secret: {secretName: keys, defaultMode: 640}\n",
	}
	InvalidPort = &Rule{
		ID: finding.RuleInvalidPort, Severity: finding.Error, Effect: Rejects,
		Summary: "A port number or port name is not valid",
		Help:    "Numbers run from 1 to 65535. Names have at most 15 lower-case letters, digits and dashes, and at least one letter.",
		Example: service + "  ports: [{port: 80000}]\n",
	}
	InvalidAddress = &Rule{
		ID: finding.RuleInvalidAddress, Severity: finding.Error, Effect: Rejects,
		Summary: "An IP address, range, host name or URL is not valid",
		Help:    "Some fields also refuse loopback and link-local addresses.",
		Example: service + "  ports: [{port: 80}]\n  clusterIP: 10.0.0.300\n",
	}
	InvalidPath = &Rule{
		ID: finding.RuleInvalidPath, Severity: finding.Error, Effect: Rejects,
		Summary: "A file path or URL path is not valid",
		Help:    "Paths inside a volume are relative and do not contain \"..\". Ingress paths start with a slash.",
		Example: container +
			"    volumeMounts: [{name: data, mountPath: /data, subPath: ../etc}]\n  volumes: [{name: data}]\n",
	}
	InvalidQuantity = &Rule{
		ID: finding.RuleInvalidQuantity, Severity: finding.Error, Effect: Rejects,
		Summary: "A quantity cannot be parsed",
		Help:    "The suffixes are m, k, M, G, T, P, E and Ki, Mi, Gi, Ti, Pi, Ei. There is no B.",
		Example: container + "    resources: {limits: {memory: 1GB}}\n",
	}
	InvalidResources = &Rule{
		ID: finding.RuleInvalidResources, Severity: finding.Error, Effect: Rejects,
		Summary: "Resource names, requests and limits do not agree",
		Help:    "A request may not pass its limit. Extended resources and huge pages need a limit equal to the request.",
		Example: container + "    resources:\n      requests: {cpu: 2}\n      limits: {cpu: 1}\n",
	}
	UnknownVolume = &Rule{
		ID: finding.RuleUnknownVolume, Severity: finding.Error, Effect: Rejects,
		Summary: "A mount or claim names something that the pod does not declare",
		Help:    "Declare it in the pod, or correct the name.",
		Example: container + "    volumeMounts: [{name: data, mountPath: /data}]\n",
	}
	InvalidSchedule = &Rule{
		ID: finding.RuleInvalidSchedule, Severity: finding.Error, Effect: Rejects,
		Summary: "A CronJob's schedule or time zone is not valid",
		Help:    "A schedule has five fields (minute, hour, day, month, weekday), or is a macro such as @daily.",
		Example: "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: report}\nspec:\n  schedule: 0 25 * * *\n  jobTemplate:\n    spec:\n      template:\n        spec:\n          restartPolicy: Never\n          containers: [{name: report, image: report:1}]\n",
	}
	InvalidExpression = &Rule{
		ID: finding.RuleInvalidExpression, Severity: finding.Error, Effect: Rejects,
		Summary: "A CEL expression in a built-in kind does not compile",
		Help:    "Admission policies, webhook match conditions and device selectors are compiled when they are created.",
		Example: "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {name: small}\nspec:\n  matchConstraints:\n    resourceRules:\n    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}\n  validations:\n  - expression: object.spec.replicas <=\n",
	}
	TooLarge = &Rule{
		ID: finding.RuleTooLarge, Severity: finding.Error, Effect: Rejects,
		Summary: "Data or text is longer than the server allows",
		Help:    "ConfigMaps and Secrets hold 1 MiB, and annotations 256 KiB. Some single fields have limits too.",
		Example: "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: web, image: web:1}]\n  securityContext:\n    windowsOptions:\n      runAsUserName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n",
	}
	InvalidValue = &Rule{
		ID: finding.RuleInvalidValue, Severity: finding.Error, Effect: Rejects,
		Summary: "The server refuses the value for a reason of its own",
		Help:    "The finding says what the field takes.",
		Example: container + "    env:\n    - name: NODE\n      valueFrom: {fieldRef: {fieldPath: spec.node}}\n",
	}
)
