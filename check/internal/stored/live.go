package stored

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// IsLive reports whether an object was read from a server, and so holds what servers and controllers added.
func IsLive(root *tree.Node) bool {
	metadata := root.Get("metadata")
	return metadata.Get("uid").Str() != "" && metadata.Get("creationTimestamp").Str() != ""
}

// LastApplied is the manifest from which a live object was made, as far as the object tells. It is nil if it does not.
func LastApplied(root *tree.Node) Map {
	metadata := root.Get("metadata")
	var owned *tree.Node
	for _, entry := range metadata.Get("managedFields").List() {
		manager, fields := entry.Get("manager").Str(), entry.Get("fieldsV1")
		deploys := entry.Get("operation").Str() == "Apply" || manager == "helm" || manager == "helm-controller"
		if deploys && fields != nil && entry.Get("subresource") == nil && (owned == nil || size(fields) > size(owned)) {
			owned = fields
		}
	}
	if owned != nil {
		return AsMap(outline(owned))
	}
	return AsMap(parseJSON(metadata.Get("annotations").Get(corev1.LastAppliedConfigAnnotation).Str()))
}

// outline makes a manager's set of fields into an object that has those fields, and the keys of lists' items.
func outline(fields *tree.Node) any {
	entries, items := Map{}, []any(nil)
	for i := range fields.Entries() {
		field := &fields.Items[i]
		switch class, name, _ := strings.Cut(field.Key, ":"); class {
		case "f":
			entries[name] = outline(field)
		case "k":
			item := AsMap(outline(field))
			for key, value := range AsMap(parseJSON(name)) {
				if item != nil {
					item[key] = value
				}
			}
			items = append(items, item)
		}
	}
	if items != nil {
		return items
	}
	return entries
}

func size(n *tree.Node) int {
	total := 1
	for i := range n.Items {
		total += size(&n.Items[i])
	}
	return total
}

func parseJSON(text string) any {
	docs, err := tree.ParseAll([]byte(text))
	if err != nil || len(docs) == 0 {
		return nil
	}
	return docs[0].Root.Value()
}
