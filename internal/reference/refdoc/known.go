package refdoc

import (
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/model"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

// knownType is a type of Kubernetes' own, in version 1 of the core or meta group.
type knownType struct{ group, name string }

var objectMeta = knownType{"meta", "ObjectMeta"}

const (
	corePackage = "io.k8s.api.core.v1"
	metaPackage = "io.k8s.apimachinery.pkg.apis.meta.v1"
)

func (k knownType) String() string { return "Kubernetes " + k.group + "/v1." + k.name }

func (k knownType) definition() string {
	return pick(k.group == "meta", metaPackage, corePackage) + "." + k.name
}

func (k knownType) url() string {
	return "https://kubernetes.io/docs/reference/generated/kubernetes-api/v" + specs.Latest().String() +
		"/#" + strings.ToLower(k.name) + "-v1-" + k.group
}

func knownByName(definition string) knownType {
	switch pkg, short := splitDefinition(definition); pkg {
	case corePackage:
		return knownType{"core", short}
	case metaPackage:
		return knownType{"meta", short}
	}
	return knownType{}
}

var standardMetadata = sync.OnceValue(func() *openapi.Schema {
	doc, _ := specs.Document(specs.Latest()) // The catalog has the releases that it lists.
	return doc.Definition(objectMeta.definition())
})

// The types that CRDs embed. Of two with the same fields, evidence picks, and otherwise the first.
const (
	embeddedMeta = "ObjectMeta LabelSelector Condition OwnerReference"
	embeddedCore = `LocalObjectReference ObjectReference TypedLocalObjectReference SecretReference SecretKeySelector
		ConfigMapKeySelector PodTemplateSpec PodSpec Container EphemeralContainer ContainerPort EnvVar EnvVarSource EnvFromSource
		Volume VolumeMount Probe Lifecycle SecurityContext PodSecurityContext ResourceRequirements Affinity NodeAffinity
		PodAffinity PodAntiAffinity Toleration Taint TopologySpreadConstraint PodDNSConfig HostAlias ServiceSpec ServicePort
		PersistentVolumeClaim PersistentVolumeClaimSpec PersistentVolumeClaimTemplate EmptyDirVolumeSource`
)

// candidate is a known type as one release has it.
type candidate struct {
	knownType
	schema *openapi.Schema
}

// candidates are indexed by the names of their fields. A CRD embeds the type of whichever release it was built with.
var candidates = sync.OnceValue(func() map[string][]candidate {
	index := map[string][]candidate{}
	for release := range specs.Releases().All() {
		doc, _ := specs.Document(release)
		for _, group := range [][2]string{{"meta", embeddedMeta}, {"core", embeddedCore}} {
			for name := range strings.FieldsSeq(group[1]) {
				known := knownType{group[0], name}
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

// recognise tells which Kubernetes type a schema without a name is a copy of, if any.
func recognise(parent *openapi.Schema, m Member) knownType {
	object := m.Schema.Element()
	if m.Name == "metadata" && m.Schema.Type() == "object" && m.Schema.Values() == nil &&
		(parent.Property("spec") != nil || parent.EmbeddedResource()) && fits(object, standardMetadata(), true) {
		return objectMeta // Generators keep a few of its fields, or none.
	}
	if object.NumProperties() == 0 {
		return knownType{}
	}
	var best knownType
	bestScore := 0
	for _, c := range candidates()[fieldNames(object)] {
		if score := c.evidence(m); score > bestScore && fits(object, c.schema, isSmall(c.schema)) && covers(object, c.schema) {
			best, bestScore = c.knownType, score
		}
	}
	return best
}

// isSmall reports whether an author could have come up with the same fields by chance.
func isSmall(known *openapi.Schema) bool {
	const enough = 4
	return countPaths(known, map[*openapi.Schema]bool{}, enough) <= enough
}

// evidence scores how much speaks for the candidate, given that the names of its fields are right. 0 is too little.
func (c candidate) evidence(m Member) int {
	object, score := m.Schema.Element(), 0
	if !isSmall(c.schema) {
		score++
	}
	if c.name == "LocalObjectReference" && object.Property("name").Description() == "" && len(object.Required()) == 0 &&
		slices.ContainsFunc([]string{"Ref", "Refs", "PullSecrets"}, func(end string) bool { return strings.HasSuffix(m.Name, end) }) {
		score++
	}
	if strings.HasPrefix(object.Description(), c.name+" ") || strings.EqualFold(m.Name, c.name) || strings.EqualFold(m.Name, c.name+"s") {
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
	return digest != 0 && (digest == s.DescriptionDigest() || digest == model.Digest(strings.Join(strings.Fields(text), " ")))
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
	prefix, inner := unwrap(s, "[]", "{}")
	knownPrefix, knownInner := unwrap(known, "[]", "{}")
	// Old generators wrote a Quantity as a string, and left out types that they could not tell.
	loose := inner.Type() == "" || knownInner.Type() == "" || knownInner.NumProperties() == 0 && knownInner.Name() != ""
	return loose || prefix == knownPrefix && inner.Type() == knownInner.Type()
}
