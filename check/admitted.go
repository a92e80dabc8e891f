package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// objectType is what admission must know of a kind. It is built in, or has a CRD, or is only guessed at.
type objectType struct {
	schema.GroupVersionKind
	plural     string
	namespaced bool
	api        *catalog.API
	crd        resource.CRD

	defaultNamespace string
}

// typeOf also marks the tree of a built-in kind.
func (a *admitter) typeOf(ctx context.Context, e *manifest.Entry, in finding.Releases, at *object.Rendering) objectType {
	t := objectType{GroupVersionKind: schema.FromAPIVersionAndKind(e.APIVersion, e.Kind), api: a.cluster.Catalog.API(e.APIVersion, e.Kind)}
	t.defaultNamespace = a.options.Namespace
	if t.api != nil {
		a.mark(e.Root, t.api, in)
		t.plural, t.namespaced = t.api.Plural, t.api.Namespaced
		return t
	}
	silent := &judge.Judge{Cluster: a.cluster, Targets: in, Root: e.Root, APIVersion: e.APIVersion, Kind: e.Kind}
	r := customResource{Checker: a.Checker, groupKind: groupKind{t.Group, t.Kind}, j: silent}
	r.crdChoice, r.scope = a.crds.choose(at, r.groupKind)
	if _, err := r.judge(ctx); err == nil && r.crd != nil {
		t.crd = r.crd()
	}
	guessed, _ := meta.UnsafeGuessKindToResource(t.GroupVersionKind)
	t.plural, t.namespaced = guessed.Resource, e.Namespace != ""
	if kind := t.crd.Kind; kind != nil {
		t.plural, t.namespaced = kind.Plural(), kind.Scope() != "Cluster"
	}
	return t
}

func (t objectType) namespaceOf(root *tree.Node, at *object.Rendering) string {
	if !t.namespaced {
		return ""
	}
	return cmp.Or(root.At("metadata", "namespace").Str(), at.Namespace, t.defaultNamespace)
}

// read gives an object as admission sees it, or nil if it does not fit its type.
func (t objectType) read(ctx context.Context, root *tree.Node, release finding.Release, at *object.Rendering) stored.Object {
	written := stored.AsMap(root.Value())
	if t.api != nil {
		written = stored.AsMap(stored.Read(root, release))
	}
	written["apiVersion"], written["kind"] = t.ToAPIVersionAndKind()
	admitted, err := stored.Admitted(written, t.GroupVersion().String(), t.Kind)
	if t.crd.Definition != nil {
		out, failure := t.crd.Definition.Validate(ctx, t.Version, written)
		admitted, err = &unstructured.Unstructured{Object: out.Stored}, failure
	}
	if err != nil {
		return nil
	}
	if t.api == nil {
		admitted.SetGeneration(max(admitted.GetGeneration(), 1))
	}
	admitted.SetNamespace(t.namespaceOf(root, at))
	stored.Stamp(admitted)
	return admitted
}

// holdsUnknown reports whether an object has a variable that is filled in only as it is deployed.
func holdsUnknown(in *source, n *tree.Node) bool {
	return in.hasUnknowns() && (strings.Contains(n.Str(), "${") || strings.Contains(n.Key, "${") ||
		slices.ContainsFunc(n.Items, func(item tree.Node) bool { return holdsUnknown(in, &item) }))
}

// admitted is the admission of one object.
type admitted struct {
	*admitter
	*revisit
	objectType
	rulings []ruling
	unknown []admission.Unknown
}

func (o *admitted) judge(ctx context.Context) {
	in := o.targets(&o.outcome)
	if s := o.subjects[o.id]; s.status != finding.Unchecked {
		in &= s.accepted
	}
	o.objectType = o.typeOf(ctx, o.entry, in, o.source.renderings[0])
	var classes []finding.Releases
	for _, class := range o.alike {
		if class&in != 0 {
			classes = append(classes, class&in)
		}
	}
	if o.api != nil {
		classes = stored.Split(classes, o.entry.Root)
	}
	for _, at := range o.source.renderings {
		faults := map[*setting]*judge.Judge{}
		for _, class := range classes {
			report := func(by *setting, in finding.Releases, r *rule.Rule, refusals ...admission.Refusal) {
				if faults[by] == nil {
					faults[by] = o.newJudge(&o.outcome, o.entry, &o.lines)
					o.rulings = append(o.rulings, ruling{claim: claim{o.object.Kind, o.object.Name, by}})
				}
				for _, refusal := range refusals {
					reportRefusal(faults[by], in, r, refusal)
				}
			}
			o.judgePodSecurity(at, class, report)
			o.judgePolicies(ctx, at, class, report)
		}
		o.conclude(o.rulings[len(o.rulings)-len(faults):], faults, at)
	}
}

// reporter takes all that a setting has to say of an object in some releases, which may be nothing.
type reporter func(by *setting, in finding.Releases, r *rule.Rule, refusals ...admission.Refusal)

func reportRefusal(j *judge.Judge, in finding.Releases, r *rule.Rule, refusal admission.Refusal) {
	if refusal.Warns {
		r = resource.AsWarning(r)
	}
	if fault := j.ReportAt(refusal.Path, in, r, refusal.Message); fault != nil {
		fault.Whole, fault.Help = true, refusal.Help
	}
}

func (o *admitted) conclude(rulings []ruling, faults map[*setting]*judge.Judge, at *object.Rendering) {
	for i := range rulings {
		one := &rulings[i]
		if j := faults[one.by]; len(j.Faults) > 0 {
			one.outcome = new(o.outcome)
			one.outcome.object.Environments = []string{at.Environment.Name}
			o.addFindings(one.outcome, o.entry, j, &o.lines)
		}
		if one.by != nil && !at.Environment.IsCluster {
			one.closeness = o.closeness(one.by, at)
		} else {
			one.claim = claim{} // It is known whom the setting is for.
		}
	}
}

func (o *admitted) notKnown(reason admission.Unknown) {
	if reason != "" && !slices.Contains(o.unknown, reason) {
		o.unknown = append(o.unknown, reason)
	}
}

func (o *admitted) judgePodSecurity(at *object.Rendering, class finding.Releases, report reporter) {
	root, namespace := o.entry.Root, o.namespaceOf(o.entry.Root, at)
	class &= o.cluster.Gate("PodSecurity").On
	if class == 0 || o.api == nil {
		return
	}
	if o.Kind == namespaceKind && admission.HasLevel(root) && !holdsUnknown(o.source, root.Get("metadata")) {
		report(nil, class, rule.PodSecurity, admission.Labels(root)...)
	}
	template := link.PodTemplate(root, o.Kind)
	if template == nil || !o.levelled[namespace] {
		return
	}
	by, isOpen := o.nearest(o.namespaces[namespace], at, class.Newest())
	if isOpen {
		o.notKnown(needsOneSetting)
	}
	if by == nil || !by.hasLevel || by.asNamespace() == nil {
		return
	}
	pods, err := admission.PodsOf(root, template, class.Newest())
	if err != nil || !o.source.isWhole() {
		o.notKnown(needsWholeObject)
		return
	}
	report(by, class, rule.PodSecurity)
	for release := range class.All() {
		if refusal := pods.In(by.asNamespace(), release); refusal != nil {
			refusal.Warns = refusal.Warns || o.Kind == "PodTemplate" // Of which nothing makes a Pod.
			report(by, release.Set(), rule.PodSecurity, *refusal)
		}
	}
}

func (o *admitted) judgePolicies(ctx context.Context, at *object.Rendering, class finding.Releases, report reporter) {
	release := class.Newest()
	var request *admission.Request
	for _, candidates := range o.bindings {
		by, policy := o.bound(candidates, at, release)
		if policy == nil || !policy.MayMatch(o.Group, o.plural) {
			continue
		}
		if request == nil {
			request = o.request(ctx, at, release)
		}
		if request == nil {
			o.notKnown(needsWholeObject)
			return
		}
		verdict, err := policy.Judge(ctx, by.asBinding(), request, func() []admission.Param { return o.paramsOf(policy, at, release) })
		if err != nil {
			o.notKnown(needsCompiling)
		}
		o.notKnown(verdict.Unknown)
		report(by, class, rule.AdmissionPolicy, verdict.Refusals...)
	}
}

// bound picks one of the bindings of a name, and its policy. The policy is nil if either is not there.
func (o *admitted) bound(candidates []*setting, at *object.Rendering, release finding.Release) (binding *setting, policy *admission.Policy) {
	binding, isOpen := o.nearest(candidates, at, release)
	if binding != nil && binding.asBinding() != nil {
		var found *setting
		if found, isOpen = o.nearest(o.policies[binding.asBinding().Spec.PolicyName], at, release); found != nil {
			policy = found.asPolicy()
			if !found.source.isWhole() || found.hasUnknown || binding.hasUnknown {
				policy, isOpen = nil, true
			}
		}
	}
	if isOpen {
		o.notKnown(needsOneSetting)
	}
	return binding, policy
}

// request is nil where the object is not all known.
func (o *admitted) request(ctx context.Context, at *object.Rendering, release finding.Release) *admission.Request {
	root := o.entry.Root
	r := &admission.Request{Kind: o.GroupVersionKind, Plural: o.plural, Root: root, Secret: o.lines.secret}
	isEncrypted := root.At("sops", "mac") != nil
	if o.source.isWhole() && !isEncrypted && !holdsUnknown(o.source, root) && (o.api != nil || o.crd.Definition != nil) {
		r.Object = o.read(ctx, root, release, at)
	}
	if r.Object == nil {
		return nil
	}
	if deployed := o.predecessorsOf(&o.outcome); deployed != nil && !o.handlingOf(o.source, root).fresh {
		if i := slices.IndexFunc(deployed, func(p object.Instance) bool { return o.releasesOf(p.Object).Has(release) }); i >= 0 {
			old := deployed[i].Root().Clone()
			if o.api != nil {
				o.mark(old, o.api, release.Set())
			}
			r.Old = o.read(ctx, old, release, at)
			if r.Old == nil || deployed[i].APIVersion != o.object.APIVersion {
				return nil
			}
			r.Secret = r.Secret || secret.MayHold(old)
			r.Object.SetUID(r.Old.GetUID())
			r.Object.SetCreationTimestamp(r.Old.GetCreationTimestamp())
		}
	}
	name := r.Object.GetNamespace()
	if namespace, isOpen := o.nearest(o.namespaces[name], at, release); namespace != nil {
		r.Namespace = namespace.asNamespace()
	} else if name == corev1.NamespaceDefault && !isOpen {
		r.Namespace = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelMetadataName: name}}}
	}
	return r
}

func (o *admitted) paramsOf(policy *admission.Policy, at *object.Rendering, release finding.Release) (params []admission.Param) {
	for _, candidates := range o.params[class{apiVersion: policy.Spec.ParamKind.APIVersion, kind: policy.Spec.ParamKind.Kind}] {
		if s, _ := o.nearest(candidates, at, release); s != nil && s.asParam().Object != nil {
			params = append(params, s.asParam())
		}
	}
	return params
}
