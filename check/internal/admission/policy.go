package admission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	serveradmission "k8s.io/apiserver/pkg/admission"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// Param is an object of a policy's paramKind, with its namespace unless the kind has none.
type Param struct {
	stored.Object
	Secret bool
}

// Verdict is what one binding of a policy makes of a request.
type Verdict struct {
	Refusals []Refusal
	Unknown  Unknown // why some of it was not run
}

// trial is the running of one binding.
type trial struct {
	*Request
	Verdict
	policy  *Policy
	binding *Binding
	param   Param
}

// Judge runs the policy for one of its bindings. Params gives all that the cluster is known to have of its paramKind.
// The error says that the policy does not compile, so that no server has it.
func (p *Policy) Judge(ctx context.Context, binding *Binding, r *Request, params func() []Param) (Verdict, error) {
	byPolicy, unknown := matches(p.Spec.MatchConstraints, r)
	byBinding, unknownToo := matches(binding.Spec.MatchResources, r)
	if !byPolicy || !byBinding || rules.IsExemptAdmissionConfigurationResource(r.attributes()) {
		return Verdict{}, nil
	} else if unknown != "" || unknownToo != "" {
		return Verdict{Unknown: cmp.Or(unknown, unknownToo)}, nil
	}
	compiled, err := p.program()
	if err != nil {
		return Verdict{}, err
	}
	t := trial{policy: p, Request: r, binding: binding}
	for _, t.param = range t.params(params) {
		t.run(ctx, compiled)
	}
	return t.Verdict, nil
}

// params picks those that the binding refers to. A policy without any is run once.
func (t *trial) params(known func() []Param) []Param {
	ref := t.binding.Spec.ParamRef
	if t.policy.Spec.ParamKind == nil || ref == nil {
		return []Param{{}}
	}
	all := known()
	if len(all) > 0 && all[0].GetNamespace() == "" && ref.Namespace != "" {
		t.misconfigured("its parameters have no namespace, and the binding names one")
		return nil
	} else if len(all) > 0 && all[0].GetNamespace() != "" && ref.Namespace == "" && t.attributes().GetNamespace() == "" {
		t.misconfigured("the binding names no namespace for its parameters, and the object has none")
		return nil
	}
	chosen := slices.DeleteFunc(slices.Clone(all), func(p Param) bool {
		return p.GetNamespace() != "" && p.GetNamespace() != cmp.Or(ref.Namespace, t.attributes().GetNamespace()) ||
			ref.Name != "" && p.GetName() != ref.Name || !selects(ref.Selector, p.GetLabels())
	})
	if len(chosen) == 0 {
		t.Unknown = NeedsParams
	}
	return chosen
}

func (t *trial) run(ctx context.Context, compiled *program) {
	conditions, _, err := t.evaluate(ctx, compiled.conditions, nil, celconfig.RuntimeCELCostBudgetMatchConditions)
	var unknown Unknown
	for i, result := range conditions {
		switch needs := t.lacks(compiled.conditions.uses[i]); {
		case needs != "":
			unknown = needs
		case result.Error != nil:
			err = result.Error
		case result.EvalResult == types.False:
			return
		}
	}
	switch {
	case unknown != "":
		t.Unknown = unknown
	case err != nil:
		t.failed(err, uses{})
	default:
		t.validate(ctx, compiled)
	}
}

func (t *trial) validate(ctx context.Context, compiled *program) {
	namespace := t.Namespace
	if name := t.Object.GetNamespace(); namespace == nil && name != "" {
		namespace = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
	}
	results, left, err := t.evaluate(ctx, compiled.validations, namespace, celconfig.RuntimeCELCostBudget)
	if err != nil {
		t.failed(err, uses{})
		return
	}
	var messages []admissioncel.EvaluationResult
	for i, result := range results {
		switch needs := t.lacks(compiled.validations.uses[i]); {
		case needs != "":
			t.Unknown = needs
		case result.Error != nil:
			t.failed(result.Error, compiled.validations.uses[i])
		case result.EvalResult != types.True:
			if messages == nil {
				messages, _, _ = t.evaluate(ctx, compiled.messages, namespace, left) // The fixed message then stands.
			}
			computed := ""
			if i < len(messages) && messages[i].Error == nil && t.lacks(compiled.messages.uses[i]) == "" {
				computed, _ = messages[i].EvalResult.Value().(string)
			}
			t.refuse(t.message(t.policy.Spec.Validations[i], computed), compiled.validations.uses[i])
		}
	}
	annotations, _, _ := t.evaluate(ctx, compiled.annotations, namespace, celconfig.RuntimeCELCostBudget)
	for i, result := range annotations {
		if result.Error != nil && t.lacks(compiled.annotations.uses[i]) == "" && !compiled.annotations.uses[i].namespace {
			t.misconfigured("an audit annotation cannot be computed" + t.cause(result.Error))
		}
	}
}

func (t *trial) lacks(u uses) Unknown {
	switch {
	case u.user:
		return NeedsUser
	case u.namespace && t.Namespace == nil && t.Object.GetNamespace() != "":
		return NeedsNamespace
	}
	return ""
}

func (t *trial) evaluate(ctx context.Context, l list, namespace *corev1.Namespace, budget int64) ([]admissioncel.EvaluationResult, int64, error) {
	if len(l.uses) == 0 {
		return nil, budget, nil
	}
	attributes := t.attributes()
	versioned := &serveradmission.VersionedAttributes{
		Attributes: attributes, VersionedKind: t.Kind,
		VersionedObject: serveradmission.NewLazyObject(t.Object), VersionedOldObject: serveradmission.NewLazyObject(t.Old),
	}
	request := admissioncel.CreateAdmissionRequest(attributes,
		metav1.GroupVersionResource(attributes.GetResource()), metav1.GroupVersionKind(t.Kind))
	bindings := admissioncel.OptionalVariableBindings{VersionedParams: t.param.Object}
	return l.ForInput(ctx, versioned, request, bindings, admissioncel.CreateNamespaceObject(namespace), budget)
}

func (t *trial) isSecret() bool { return t.Secret || t.param.Secret }

// message is the computed one if a server would use it, and it can show no Secret.
func (t *trial) message(v admissionv1.Validation, computed string) string {
	computed = strings.TrimSpace(computed)
	if t.isSecret() || strings.Contains(computed, "\n") || len(computed) > celconfig.MaxEvaluatedMessageExpressionSizeBytes {
		computed = ""
	}
	return cmp.Or(computed, strings.TrimSpace(v.Message), "this must hold: "+strings.Join(strings.Fields(v.Expression), " "))
}

func (t *trial) cause(err error) string {
	if t.isSecret() {
		return ""
	}
	text := err.Error()
	if _, after, ok := strings.Cut(text, "resulted in error: "); ok {
		text = after
	}
	return ": " + strings.Join(strings.Fields(text), " ")
}

func (t *trial) failsClosed() bool {
	return t.policy.Spec.FailurePolicy == nil || *t.policy.Spec.FailurePolicy == admissionv1.Fail
}

func (t *trial) failed(err error, u uses) {
	if t.failsClosed() {
		t.refuse("an expression cannot be evaluated"+t.cause(err), u)
	}
}

// misconfigured refuses whatever the binding's actions are.
func (t *trial) misconfigured(cause string) {
	if t.failsClosed() {
		t.add(cause, nil, false)
	}
}

// refuse points at the deepest field that the expression reads, as far as the object has it.
func (t *trial) refuse(message string, u uses) {
	var deepest fieldpath.Path
	depth := 0
	for _, path := range u.fields {
		if reached := len(t.Root.Follow(path)); reached > depth || reached == depth && len(path) > len(deepest) {
			deepest, depth = path, reached
		}
	}
	actions := t.binding.Spec.ValidationActions
	if denies := slices.Contains(actions, admissionv1.Deny); denies || slices.Contains(actions, admissionv1.Warn) {
		t.add(message, deepest[:min(len(deepest), depth+1)], !denies)
	}
}

func (t *trial) add(message string, path fieldpath.Path, warns bool) {
	verb := "refuses"
	if warns {
		verb = "warns of"
	}
	if len(path) == 0 {
		path = fieldpath.Path{fieldpath.Key("kind")}
	}
	t.Refusals = append(t.Refusals, Refusal{
		Warns: warns, Path: path, Message: fmt.Sprintf("the policy %s %s the object: %s", t.policy.Name, verb, message),
		Help: fmt.Sprintf("Its binding is %s.", t.binding.Name),
	})
}
