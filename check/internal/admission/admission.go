// Package admission runs what a cluster's admission does and the input can tell: Pod Security, with the library that
// servers use, and ValidatingAdmissionPolicies, with their CEL packages.
package admission

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	serveradmission "k8s.io/apiserver/pkg/admission"

	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Refusal is one objection to an object.
type Refusal struct {
	Warns         bool // and lets it pass
	Path          fieldpath.Path
	Message, Help string
}

// Request is one object on its way into a cluster.
type Request struct {
	Kind   schema.GroupVersionKind
	Plural string
	Root   *tree.Node
	Secret bool // nothing that is computed from it may be shown

	// Object has its namespace, unless its kind has none. Old is nil for a create.
	Object, Old stored.Object

	Namespace *corev1.Namespace // nil if the object has none, or it is not known
}

func (r *Request) attributes() serveradmission.Attributes {
	operation, namespace := serveradmission.Create, r.Object.GetNamespace()
	if r.Old != nil {
		operation = serveradmission.Update
	}
	if r.isNamespace() {
		namespace = r.Object.GetName()
	}
	return serveradmission.NewAttributesRecord(r.Object, r.Old, r.Kind, namespace, r.Object.GetName(),
		r.Kind.GroupVersion().WithResource(r.Plural), "", operation, nil, false, nil)
}

func (r *Request) isNamespace() bool { return r.Kind.Group == "" && r.Kind.Kind == "Namespace" }

// Unknown is why a policy, or a part of one, was not run. It follows the word "need".
type Unknown string

// The reasons.
const (
	NeedsUser      Unknown = "the requesting user or the authorizer"
	NeedsNamespace Unknown = "a Namespace that is not in the input"
	NeedsParams    Unknown = "parameters that are not in the input"
	NeedsVersion   Unknown = "the object in another API version"
)
