// Package secret is the one place that knows what is secret, and all that is shown of the input passes through it.
//
// Of a document that parsed, its structure tells: Hides for a value, Key and Path for the keys into which a value can
// slip, and MayHold for its text. Of a message that another program worded, a Filter takes out the same things.
package secret

import (
	"bytes"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Hidden is what stands in the place of something secret.
const Hidden = "(hidden)"

// MayHold reports whether the lines of a document must not be shown. It errs on the side of hiding.
func MayHold(root *tree.Node) bool {
	kind := root.Get("kind").Str()
	return strings.Contains(kind, "ecret") || strings.Contains(kind, "ECRET") ||
		(kind != "ConfigMap" && root.Get("data") != nil) || Holds(root)
}

// Holds reports whether a document has a Secret in it, or a setting that may fill one.
func Holds(root *tree.Node) bool { return Within(root) || len(settingsIn(root)) > 0 }

// InText is MayHold for a text that did not parse, or that does not say what it is.
func InText(text []byte) bool {
	return !bytes.Contains(text, []byte("kind")) || namedIn(text) || settingsNamedIn(text) || startsIndented(text)
}

// startsIndented knows the rest of a document that a --- line in one of its values has cut in two.
func startsIndented(text []byte) bool {
	for line := range bytes.Lines(text) {
		if content := bytes.TrimSpace(line); len(content) > 0 && content[0] != '#' {
			return line[0] == ' '
		}
	}
	return false
}

// namedIn looks for the words of a Secret or its generator, of which a slip of the hand leaves at least one.
func namedIn(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	hasData := has("\ndata:") || has(" data:") || has(`"data"`) || has("/data/")
	return slices.ContainsFunc([]string{"ecret", "ECRET", "stringData", "literals"}, has) || (hasData && !has("ConfigMap"))
}

// Within reports whether n is a Secret or has one inside it.
func Within(n *tree.Node) bool {
	if n.Kind == tree.Map && isSecret(n) {
		return true
	}
	for i := range n.Items {
		if len(n.Items[i].Items) > 0 && Within(&n.Items[i]) {
			return true
		}
	}
	return false
}

// isSecret knows a Secret by its kind or by its stringData, so that either may be misspelt.
// Inside another object it takes more than the kind, which a mere reference has too.
func isSecret(n *tree.Node) bool {
	const mostFields = 64 // Each finding in a large map asks again.
	if len(n.Items) > mostFields && n.Parent != nil && n.Parent.Kind == tree.Map {
		return false
	}
	var kind string
	var hasData, hasMetadata bool
	for i := range n.Items {
		switch entry := &n.Items[i]; entry.Key {
		case "kind":
			kind = entry.Text
		case "data":
			hasData = true
		case "metadata":
			hasMetadata = true
		case "stringData":
			if n.Key != "properties" { // Or it is a schema.
				return true
			}
		}
	}
	if !hasData && !hasMetadata && n.Parent != nil {
		return (isItemOfSecrets(n) && n.Get("name") == nil) ||
			(resembles(kind, "Secret") && (hasMapLike(n, "stringData") || hasMapLike(n, "data")))
	}
	kind, _, _ = strings.Cut(kind, " ")
	version := n.Get("apiVersion").Str()
	switch isCore := !strings.Contains(version, "/"); {
	case strings.EqualFold(kind, "Secret") || (kind == "" && isItemOfSecrets(n)):
		return true
	case kind == "ConfigMap" || (kind == "" && version == "" && n.Parent != nil):
		return false
	case hasData && isCore && (version != "" || n.Parent == nil):
		return !resembles(kind, "ConfigMap")
	case hasData || isCore:
		return resembles(kind, "Secret") || hasMapLike(n, "stringData")
	}
	return false
}

func hasMapLike(n *tree.Node, key string) bool {
	for i := range n.Items {
		if entry := &n.Items[i]; entry.Kind == tree.Map && resembles(entry.Key, key) {
			return true
		}
	}
	return false
}

// isItemOfSecrets is for the items of a SecretList, which need not state their kind.
func isItemOfSecrets(n *tree.Node) bool {
	if !n.Parent.Is(tree.List) || n.Parent.Parent == nil {
		return false
	}
	kind := n.Parent.Parent.Get("kind").Str()
	return resembles(kind, "SecretList") || (kind == "List" && n.Get("kind") == nil && n.Get("data") != nil)
}

// resembles first rules out cheaply most of what every object has.
func resembles(word, right string) bool {
	if gap := len(word) - len(right); word == "" || gap < -2 || gap > 2 || word == "Service" ||
		(word[0]|0x20 != right[0]|0x20 && word[len(word)-1] != right[len(right)-1]) || word == "metadata" {
		return false
	}
	return suggest.Closest(word, []string{right}) != ""
}
