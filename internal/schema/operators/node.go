package operators

import (
	"encoding/binary"
	"encoding/json"
	"math/bits"

	"github.com/kubelore/kubelore/openapi"
)

// node is one place in a schema. Its record is a bit for each part that it has, those parts, and the digest.
type node struct {
	parts      [partCount]ref
	deprecated bool
	digest     uint32 // of the description
}

// The parts of a node, the common ones first so that their bits fit one byte.
const (
	partKeywords   = iota // keywords as JSON
	partNames             // a list of the properties' names, in order
	partProperties        // a list of their nodes
	partItems             // a node
	partValues            // a node
	partDefault           // JSON
	partDigests           // openapi.Digests as JSON
	partAnyOf             // a list of nodes
	partOneOf             // a list of nodes
	partAllOf             // a list of nodes
	partNot               // a node
	partCount

	deprecatedBit = 1 << partCount
)

// keywords is what a node says of its own place, apart from text and its default.
type keywords struct {
	Type     string            `json:"type,omitempty"`
	Format   string            `json:"format,omitempty"`
	Required []string          `json:"required,omitempty"`
	Enum     []json.RawMessage `json:"enum,omitempty"`
	Pattern  string            `json:"pattern,omitempty"`
	Nullable bool              `json:"nullable,omitempty"`

	Minimum          *float64 `json:"minimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	MultipleOf       *float64 `json:"multipleOf,omitempty"`
	ExclusiveMinimum bool     `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum bool     `json:"exclusiveMaximum,omitempty"`
	MinLength        *int64   `json:"minLength,omitempty"`
	MaxLength        *int64   `json:"maxLength,omitempty"`
	MinItems         *int64   `json:"minItems,omitempty"`
	MaxItems         *int64   `json:"maxItems,omitempty"`
	MinProperties    *int64   `json:"minProperties,omitempty"`
	MaxProperties    *int64   `json:"maxProperties,omitempty"`
	UniqueItems      bool     `json:"uniqueItems,omitempty"`

	AnyValues    *bool `json:"additionalProperties,omitempty"` // where that is not a schema
	ExternalDocs link  `json:"externalDocs,omitzero"`

	IntOrString           bool            `json:"x-kubernetes-int-or-string,omitempty"`
	PreserveUnknownFields bool            `json:"x-kubernetes-preserve-unknown-fields,omitempty"`
	EmbeddedResource      bool            `json:"x-kubernetes-embedded-resource,omitempty"`
	ListType              string          `json:"x-kubernetes-list-type,omitempty"`
	ListMapKeys           []string        `json:"x-kubernetes-list-map-keys,omitempty"`
	MapType               string          `json:"x-kubernetes-map-type,omitempty"`
	PatchStrategy         string          `json:"x-kubernetes-patch-strategy,omitempty"`
	PatchMergeKey         string          `json:"x-kubernetes-patch-merge-key,omitempty"`
	Unions                []openapi.Union `json:"x-kubernetes-unions,omitempty"`
}

type link struct {
	URL string `json:"url"`
}

func (h heap) node(r ref) node {
	c := cursor(h.text(r))
	has := c.number()
	n := node{deprecated: has&deprecatedBit != 0}
	for rest := has &^ deprecatedBit; rest != 0; rest &= rest - 1 {
		n.parts[bits.TrailingZeros32(rest)] = ref(c.number())
	}
	if c != "" {
		n.digest = binary.BigEndian.Uint32([]byte(c))
	}
	return n
}

func (w *heapWriter) node(n node) ref {
	var has uint64
	var parts []byte
	for i, r := range n.parts {
		if r != 0 {
			has |= 1 << i
			parts = binary.AppendUvarint(parts, uint64(r))
		}
	}
	if n.deprecated {
		has |= deprecatedBit
	}
	record := append(binary.AppendUvarint(nil, has), parts...)
	if n.digest != 0 {
		record = binary.BigEndian.AppendUint32(record, n.digest)
	}
	return w.text(string(record))
}

// entry is one CRD. Its record is a list: its settings as JSON, and the root node of each of its versions.
type entry struct {
	settings ref
	roots    []ref // 0 for a version without a schema
}

func (h heap) entry(r ref) entry {
	refs := h.list(r)
	return entry{refs[0], refs[1:]}
}

func (w *heapWriter) entry(e entry) ref { return w.list(append([]ref{e.settings}, e.roots...)) }

// settings is what a CRD has beside its schemas.
type settings struct {
	Beta         bool              `json:"beta,omitempty"` // it is apiextensions.k8s.io/v1beta1
	Names        names             `json:"names"`
	Scope        string            `json:"scope"`
	KeepsUnknown bool              `json:"keepsUnknown,omitempty"`
	Conversion   json.RawMessage   `json:"conversion,omitempty"`
	Versions     []versionSettings `json:"versions"`
}

type names struct {
	Kind       string   `json:"kind"`
	Plural     string   `json:"plural"`
	Singular   string   `json:"singular,omitempty"`
	ListKind   string   `json:"listKind,omitempty"`
	ShortNames []string `json:"shortNames,omitempty"`
	Categories []string `json:"categories,omitempty"`
}

type versionSettings struct {
	Name       string              `json:"name"`
	Served     bool                `json:"served,omitempty"`
	Storage    bool                `json:"storage,omitempty"`
	Deprecated bool                `json:"deprecated,omitempty"`
	Status     bool                `json:"status,omitempty"`
	Scale      json.RawMessage     `json:"scale,omitempty"`
	Selectable []string            `json:"selectable,omitempty"`
	Rules      bool                `json:"rules,omitempty"`
	Digests    openapi.KindDigests `json:"digests,omitzero"`
}
