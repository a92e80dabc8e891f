// Package embedded recognises the copies of Kubernetes' own types that generators write into CRDs.
package embedded

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Type is a type of Kubernetes' own, in version 1 of its group. The zero value is none.
type Type struct{ Group, Name string }

// ObjectMeta is the type of every object's metadata.
var ObjectMeta = Type{"meta", "ObjectMeta"}

const (
	corePackage = "io.k8s.api.core.v1"
	metaPackage = "io.k8s.apimachinery.pkg.apis.meta.v1"
)

func (t Type) String() string { return t.Group + "/v1." + t.Name }

func (t Type) definition() string {
	if t.Group == "meta" {
		return metaPackage + "." + t.Name
	}
	return "io.k8s.api." + t.Group + ".v1." + t.Name
}

// URL is where Kubernetes describes the type.
func (t Type) URL() string {
	return "https://kubernetes.io/docs/reference/generated/kubernetes-api/v" + catalog.Latest().String() +
		"/#" + strings.ToLower(t.Name) + "-v1-" + t.Group
}

// ByName is the type of a definition in the core or meta group.
func ByName(definition string) Type {
	dot := strings.LastIndexByte(definition, '.')
	switch definition[:max(dot, 0)] {
	case corePackage:
		return Type{"core", definition[dot+1:]}
	case metaPackage:
		return Type{"meta", definition[dot+1:]}
	}
	return Type{}
}

// Metadata is the schema of ObjectMeta in the latest release.
var Metadata = sync.OnceValue(func() *openapi.Schema {
	doc, _ := catalog.Document(catalog.Latest()) // The catalog has the releases that it lists.
	return doc.Definition(ObjectMeta.definition())
})

// The types that CRDs embed. Of two with the same fields, evidence picks, and otherwise the first.
const (
	embeddedMeta = "ObjectMeta LabelSelector Condition OwnerReference"
	embeddedCore = `LocalObjectReference ObjectReference TypedLocalObjectReference SecretReference SecretKeySelector
		ConfigMapKeySelector PodTemplateSpec PodSpec Container EphemeralContainer ContainerPort EnvVar EnvVarSource EnvFromSource
		Volume VolumeMount Probe Lifecycle SecurityContext PodSecurityContext ResourceRequirements Affinity NodeAffinity
		PodAffinity PodAntiAffinity Toleration Taint TopologySpreadConstraint PodDNSConfig HostAlias ServiceSpec ServicePort
		PersistentVolumeClaim PersistentVolumeClaimSpec PersistentVolumeClaimTemplate EmptyDirVolumeSource`
	embeddedBatch = "JobSpec"
	embeddedApps  = "DeploymentSpec StatefulSetSpec DaemonSetSpec"
)

// candidate is a known type as one release has it.
type candidate struct {
	Type
	schema *openapi.Schema
}

// candidates are indexed by the names of their fields. A CRD embeds the type of whichever release it was built with.
var candidates = sync.OnceValue(func() map[string][]candidate {
	index := map[string][]candidate{}
	for release := range catalog.Releases().All() {
		doc, _ := catalog.Document(release)
		for _, group := range [][2]string{{"meta", embeddedMeta}, {"core", embeddedCore}, {"batch", embeddedBatch}, {"apps", embeddedApps}} {
			for name := range strings.FieldsSeq(group[1]) {
				known := Type{group[0], name}
				if s := doc.Definition(known.definition()); s != nil {
					index[fieldNames(s)] = append(index[fieldNames(s)], candidate{known, s})
				}
			}
		}
	}
	return index
})

func fieldNames(object *openapi.Schema) string {
	var key strings.Builder
	for name := range object.Properties() {
		key.WriteString(name + " ")
	}
	return key.String()
}

// Recognise tells which type of the core or meta group a field without a named type is a copy of, if any.
func Recognise(parent *openapi.Schema, name string, field *openapi.Schema) Type {
	object := field.Element()
	if name == "metadata" && field.Type() == "object" && field.Values() == nil &&
		(parent.Property("spec") != nil || parent.EmbeddedResource()) && fits(object, Metadata(), true) {
		return ObjectMeta // Generators keep a few of its fields, or none.
	}
	if best := bestMatch(name, field); best.Group == "core" || best.Group == "meta" {
		return best.Type
	}
	return Type{}
}

// bestMatch is the zero candidate where nothing matches.
func bestMatch(name string, field *openapi.Schema) (best candidate) {
	object, bestScore := field.Element(), 0
	if object.NumProperties() == 0 {
		return best
	}
	for _, c := range candidates()[fieldNames(object)] {
		if score := c.evidence(name, field); score > bestScore && fits(object, c.schema, isSmall(c.schema)) && covers(object, c.schema) {
			best, bestScore = c, score
		}
	}
	return best
}

// isSmall reports whether an author could have come up with the same fields by chance.
func isSmall(known *openapi.Schema) bool {
	const enough = 4
	n := 0
	for queue := []*openapi.Schema{known}; len(queue) > 0 && n <= enough; queue = queue[1:] {
		for _, field := range queue[0].Properties() {
			n, queue = n+1, append(queue, field.Element())
		}
	}
	return n <= enough
}

// evidence scores how much speaks for the candidate, given that the names of its fields are right. 0 is too little.
func (c candidate) evidence(name string, field *openapi.Schema) int {
	object, score := field.Element(), 0
	if !isSmall(c.schema) {
		score++
	}
	if c.Name == "LocalObjectReference" && object.Property("name").Description() == "" && len(object.Required()) == 0 &&
		slices.ContainsFunc([]string{"Ref", "Refs", "PullSecrets"}, func(end string) bool { return strings.HasSuffix(name, end) }) {
		score++
	}
	if strings.HasPrefix(object.Description(), c.Name+" ") || strings.EqualFold(name, c.Name) || strings.EqualFold(name, c.Name+"s") {
		score += 2
	}
	for name, s := range object.Properties() {
		if sameWording(s, c.schema.Property(name)) {
			score += 2
		}
	}
	return score
}

// sameWording allows for generators, which keep the line breaks of Go comments or add a TODO to them.
func sameWording(s, known *openapi.Schema) bool {
	text, _, _ := strings.Cut(s.Description(), "TODO")
	digest := known.DescriptionDigest()
	return digest != 0 && (digest == s.DescriptionDigest() || digest == openapi.Digest(strings.Join(strings.Fields(text), " ")))
}

// fits reports whether s has no field that the known type lacks, and gives each the same type.
// With plain, it must add no constraint either, since a link would hide it.
func fits(s, known *openapi.Schema, plain bool) bool {
	for name, field := range s.Properties() {
		theirs := known.Property(name)
		if theirs == nil || !sameType(field, theirs) || !fits(field.Element(), theirs.Element(), plain) {
			return false
		}
		b := field.Bounds()
		if plain && (len(field.Rules()) > 0 || field.Pattern() != "" || b.MinLength != nil || b.MaxLength != nil || len(field.Enum()) > len(theirs.Enum())) {
			return false
		}
	}
	return true
}

// covers reports whether s has all the fields of the known type, at every depth but in metadata, which generators trim.
// Operators often offer a part of a pod under the same names, and a link would promise the rest.
func covers(s, known *openapi.Schema) bool {
	for name, theirs := range known.Properties() {
		field := s.Property(name)
		if field == nil || name != "metadata" && theirs.Element().Type() == field.Element().Type() && !covers(field.Element(), theirs.Element()) {
			return false
		}
	}
	return true
}

func sameType(s, known *openapi.Schema) bool {
	inner, knownInner := s.Element(), known.Element()
	// Old generators wrote a Quantity as a string, and left out types that they could not tell.
	if inner.Type() == "" || knownInner.Type() == "" || knownInner.NumProperties() == 0 && knownInner.Name() != "" {
		return true
	}
	for s != inner && known != knownInner && s.Type() == known.Type() {
		s, known = cmp.Or(s.Items(), s.Values()), cmp.Or(known.Items(), known.Values())
	}
	return s == inner && known == knownInner && s.Type() == known.Type()
}
