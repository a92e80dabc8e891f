package secret

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// This file is about the settings of Flux and Argo CD that may fill a Secret: a chart's inline values and parameters,
// the variables of a substitution, and the patches of a Secret.

// isDeployer reports whether a document is an object of Flux or Argo CD, even if its kind or its API version is misspelt.
func isDeployer(root *tree.Node) bool {
	version, kind := root.Get("apiVersion").Str(), root.Get("kind").Str()
	if strings.Contains(version, "fluxcd.") {
		return true
	}
	resemblesKind := func(right string) bool { return resembles(kind, right) }
	if kind == "" {
		return strings.HasPrefix(version, "argoproj.io/")
	}
	return slices.ContainsFunc([]string{"HelmRelease", "Kustomization", "Application", "ApplicationSet"}, resemblesKind)
}

// isSetting reports whether a node of a deployer is the top of a setting that may fill a Secret.
func isSetting(n *tree.Node) bool {
	if n.Parent == nil {
		return false
	}
	isNamed := func(name string) bool { return resembles(n.Key, name) }
	switch {
	case n.Key == "values" && n.Parent.Get("operator") != nil: // Those of a label selector.
		return false
	case slices.ContainsFunc([]string{"values", "valuesObject", "parameters", "substitute"}, isNamed), n.Key == "env":
		return n.Kind != tree.Null
	case n.Key == "elements" || n.Key == "elementsYaml": // An ApplicationSet may pass any of them on as a value.
		return true
	}
	isPatch := n.Parent.Kind == tree.List && strings.HasPrefix(n.Parent.Key, "patch") || n.Key == "patch"
	return isPatch && mentionsSecret(n)
}

// mentionsSecret reports whether a patch or its target has one of the words of a Secret.
func mentionsSecret(n *tree.Node) bool {
	if n.Key == "stringData" || n.Key == "data" || patchesSecret([]byte(n.Text)) {
		return true
	}
	for i := range n.Items {
		if mentionsSecret(&n.Items[i]) {
			return true
		}
	}
	return false
}

// patchesSecret is narrower than namedIn, since many patches of workloads refer to a Secret by its name.
func patchesSecret(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	return resembles(string(text), "Secret") || has("kind: Secret") || has(`"Secret"`) || has("stringData") ||
		!has("ConfigMap") && (has("/data") || has("\ndata:") || has(`"data"`)) || has("/spec/values") || has("values:") ||
		has("/substitute") || has("substitute:")
}

// settingsIn lists the settings of a document that may fill a Secret. There are none unless it is a deployer's.
func settingsIn(root *tree.Node) (settings []*tree.Node) {
	if !isDeployer(root) {
		return nil
	}
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		if isSetting(n) {
			settings = append(settings, n)
			return
		}
		for i := range n.Items {
			visit(&n.Items[i])
		}
	}
	visit(root)
	return settings
}

// InSetting reports whether a node lies in a setting of Flux or Argo CD that may fill a Secret.
func InSetting(n *tree.Node) bool {
	inside := false
	for ; n != nil; n = n.Parent {
		if inside && n.Kind == tree.Map && isDeployer(n) {
			return true
		}
		inside = inside || isSetting(n)
	}
	return false
}

// settingsNamedIn is for a text that did not parse, and may be a deployer with such settings.
func settingsNamedIn(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	return slices.ContainsFunc([]string{"fluxcd.", "argoproj.io", "HelmRelease", "Kustomization", "Application"}, has) &&
		slices.ContainsFunc([]string{"alues", "helm", "ubstitute", "postBuild", "elements", "env:"}, has)
}

// LineRanges are pairs of a first and a last line.
type LineRanges [][2]int

// Has reports whether a line is in one of the ranges.
func (r LineRanges) Has(line int) bool {
	return slices.ContainsFunc(r, func(span [2]int) bool { return span[0] <= line && line <= span[1] })
}

// SettingLines are the lines of a deployer's settings, each up to the next field, so with the comments among them.
// It returns nil for any other document, and for one whose secrets cannot be told apart by their lines.
func SettingLines(root *tree.Node) (ranges LineRanges) {
	if Within(root) || hasAlias(root) {
		return nil
	}
	for _, setting := range settingsIn(root) {
		first := firstLine(setting)
		ranges = append(ranges, [2]int{first, max(first, lastLine(setting), lineAfter(root, lastLine(setting))-1)})
	}
	return ranges
}

func hasAlias(n *tree.Node) bool {
	if n.Style&tree.Aliased != 0 && (InSetting(n) || n.Kind >= tree.List) {
		return true
	}
	for i := range n.Items {
		if hasAlias(&n.Items[i]) {
			return true
		}
	}
	return false
}

func firstLine(n *tree.Node) int {
	if n.KeyLine != 0 {
		return int(n.KeyLine)
	}
	return int(n.Line)
}

// lastLine is the last on which a value below n starts.
func lastLine(n *tree.Node) int {
	last := int(n.Line)
	for i := range n.Items {
		last = max(last, lastLine(&n.Items[i]))
	}
	return last
}

// lineAfter is the first line past the given one on which a node of a block collection starts.
func lineAfter(n *tree.Node, line int) int {
	next := math.MaxInt
	if first := firstLine(n); first > line {
		return first
	}
	for i := 0; i < len(n.Items) && n.Style&tree.Flow == 0; i++ {
		next = min(next, lineAfter(&n.Items[i], line))
	}
	return next
}

// hidesKeyOfDeployer reports whether a key may be a value that has slipped, within a deployer's settings or out of them.
func hidesKeyOfDeployer(n *tree.Node) bool {
	if n == nil || !n.Parent.Is(tree.Map) || !HidesSetting(n) {
		return false
	}
	for above := n.Parent; above != nil; above = above.Parent {
		if above.Kind == tree.Map && isDeployer(above) {
			return InSetting(n) || looksGenerated(n.Key)
		}
	}
	return false
}

// ShowsVariable reports whether a message may name a ${variable} that stands in n and has no value. In a secret
// it may be a part of a password. A deployer's settings often have real variables, which are known by their spelling.
func ShowsVariable(n *tree.Node, name string) bool {
	isConventional := strings.Contains(name, "_") || strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	return !Hides(n) || len(wayTo(n)) == 0 && isConventional
}
