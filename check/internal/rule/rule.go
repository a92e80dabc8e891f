// Package rule lists every kind of finding, each with its explanation and an example on which it fires.
package rule

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// Effect is what a server does with an object on which a rule fires.
type Effect uint8

// The effects.
const (
	Keeps   Effect = iota // it takes the object whole
	Drops                 // it takes the object, and throws the field away
	Rejects               // it refuses the object
)

// Rule is one kind of finding. An ID may be retired, but never reused or deleted.
type Rule struct {
	ID       string
	Severity finding.Severity
	Effect   Effect
	Cause    finding.Cause
	Summary  string
	Help     string
	Example  string
	Release  finding.Release // the example's target, if not the latest
}

// Topic is a group of rules.
type Topic struct {
	Name  string
	Rules []*Rule
}

// Topics is the one list from which the rules command, the rules page and SARIF are made.
var Topics = []Topic{
	{"Input", []*Rule{
		ParseError, InputLimit, UnrenderedTemplate, RenderFailed, NotRendered, UnmatchedPatch, UnusedValue,
		MissingType, MissingSchema, RejectedKind, Placeholder,
		DuplicateKey, MergeOverwrite, KeyNotString, NullValue, ToolOutput,
	}},
	{"API versions", []*Rule{APIRemoved, APITooNew, APIDisabled, APIUnknown, APIDeprecated, AppliedWithOldAPI}},
	{"Fields", []*Rule{
		UnknownField, FieldTooNew, FieldRemoved, FieldDropped, ValueTooNew, GateUnknown,
		WrongType, MissingField, InvalidEnum, ConflictingFields, DuplicateEntry,
	}},
	{"Values", []*Rule{
		InvalidName, InvalidLabel, InvalidAnnotation, InvalidSelector, SelectorMismatch, OutOfRange, InvalidPort,
		InvalidAddress, InvalidPath, InvalidQuantity, InvalidResources, UnknownVolume, InvalidSchedule,
		InvalidExpression, TooLarge, InvalidValue,
	}},
	{"Custom resources", []*Rule{InvalidCRD, DuplicateCRD, CustomSchema, CustomRule, OperatorRule, StalePin, RuleNotRun}},
	{"Releases of operators", []*Rule{OperatorUnsupported, OperatorChange}},
	{"Updates", []*Rule{ImmutableField, InvalidUpdate, ApplyRefused, ObjectRemoved}},
	{"Among other objects", []*Rule{PodSecurity, AdmissionPolicy, DuplicateObject, BrokenReference, DeployOrder, NotPermitted}},
	{"Warnings", []*Rule{
		DeprecatedField, DeprecatedAnnotation, DeprecatedLabel, DeprecatedVolume,
		DuplicateEnv, DuplicatePort, SuspiciousQuantity, SuspiciousValue, IgnoredField, CannotWork, EmbeddedSyntax,
	}},
}

// The examples share these openings.
const (
	configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
	service   = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n"
	pod       = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n"
	container = pod + "  containers:\n  - name: web\n    image: web:1\n"
	widgets   = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size:
            type: integer
`
	widget = "---\napiVersion: example.com/v1\nkind: Widget\nmetadata: {name: big}\nsize: 12\n"
)

// ByID returns nil if there is no such rule.
func ByID(id string) *Rule {
	for _, topic := range Topics {
		if i := slices.IndexFunc(topic.Rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
			return topic.Rules[i]
		}
	}
	return nil
}
