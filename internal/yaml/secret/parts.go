package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// wayTo lists the nodes from just below the outermost Secret down to n. It is empty outside a Secret.
func wayTo(n *tree.Node) []*tree.Node {
	var way []*tree.Node
	inside := 0
	for ; n != nil && n.Parent != nil; n = n.Parent {
		way = append(way, n)
		if n.Parent.Kind == tree.Map && isSecret(n.Parent) && !isList(n.Parent) {
			inside = len(way)
		}
	}
	slices.Reverse(way[:inside])
	return way[:inside]
}

func isList(n *tree.Node) bool {
	return strings.HasSuffix(n.Get("kind").Str(), "List") && n.Get("items").Is(tree.List) &&
		n.Get("data") == nil && n.Get("stringData") == nil
}

// labelValue is too short and too plain to be a tool's copy of the Secret, or a token.
var labelValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$`)
})

// Hides reports whether n lies in a Secret and is more than its type, its name or a label, or lies in a setting that may
// fill a Secret. It accepts nil.
func Hides(n *tree.Node) bool { return hidesValue(wayTo(n)) || InSetting(n) }

func hidesValue(way []*tree.Node) bool {
	if len(way) == 0 {
		return false
	}
	n := way[len(way)-1]
	switch inMetadata := way[0].Key == "metadata"; {
	case len(way) == 1 && n.Key == "immutable":
		return n.Kind != tree.Bool
	case len(way) == 1 && slices.Contains([]string{"apiVersion", "kind", "type"}, n.Key),
		len(way) == 2 && inMetadata && (n.Key == "name" || n.Key == "namespace"):
		return n.Kind != tree.String || strings.ContainsFunc(n.Text, unicode.IsSpace)
	case len(way) == 3 && inMetadata && (way[1].Key == "labels" || way[1].Key == "annotations"):
		return !labelValue().MatchString(n.Str()) || looksGenerated(n.Text)
	}
	return true
}

// Name is a kind, a name or the like as it may be shown. YAML adds to it whatever is indented below, after a space.
func Name(n *tree.Node) string {
	text := n.Str()
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 && Hides(n) {
		return text[:end] + " " + Hidden
	}
	return text
}

// Key is an entry's key as it may be shown.
func Key(n *tree.Node) string {
	if hidesKey(wayTo(n)) || hidesKeyOfDeployer(n) {
		return Hidden
	}
	return n.Key
}

func hidesKey(way []*tree.Node) bool {
	if len(way) == 0 || way[len(way)-1].Parent.Kind != tree.Map {
		return false
	}
	n, inMetadata := way[len(way)-1], way[0].Key == "metadata"
	switch {
	case way[0].Key == "spec" && strings.Contains(way[0].Parent.Get("apiVersion").Str(), "."):
		return false // A custom kind of the same name, whose spec has fields.
	case len(way) > 2 && !inMetadata, len(way) == 2 && way[0].Kind == tree.List:
		return true // It is part of a value.
	case len(way) == 2 && !inMetadata:
		return slipped(n, "-._")
	case len(way) > 2:
		return slipped(n, "-._/:")
	}
	return slipped(n, "") // A field's name has no digit.
}

// slipped reports whether a key may be a value, or a part of one, that a lost space, comma or indent has moved there:
// as in {password:abc} and {password: a,bc}. A key with a value may have digits and the marks that are usual there.
func slipped(n *tree.Node, usual string) bool {
	const longestKey, longestName = 317, 48
	only := func(marks string) bool {
		return !strings.ContainsFunc(n.Key, func(r rune) bool {
			return (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune(marks, r)
		})
	}
	isName := len(n.Key) <= longestName && (only("-._$") || (strings.Contains(usual, "/") && only("-._/")))
	switch {
	case looksGenerated(n.Key):
		return true
	case n.Kind == tree.Null:
		return !isName || (n.Text == "" && n.Parent.Style&tree.Flow != 0)
	case isName || (usual != "" && len(n.Key) <= longestKey && only(usual+"0123456789")):
		return false
	}
	return len(n.Key) > longestName || !only("-._/ ") || (n.Kind == tree.String && n.Text == "")
}

// looksGenerated reports whether a text has a long run of letters in both cases and digits, as generated passwords do.
func looksGenerated(text string) bool {
	const shortest = 10
	for word := range strings.FieldsFuncSeq(text, isNoLetter) {
		digitRuns := strings.FieldsFunc(word, unicode.IsLetter) // One is usual in a name, such as oauth2ClientID.
		if len(word) >= shortest && len(digitRuns) > 1 && word != strings.ToLower(word) && word != strings.ToUpper(word) {
			return true
		}
	}
	return false
}

// Path is a path from root, to n or beyond it, as it may be shown.
func Path(root, n *tree.Node, path fieldpath.Path) fieldpath.Path {
	var way []*tree.Node
	for ; n != nil && n != root; n = n.Parent {
		way = append(way, n)
	}
	slices.Reverse(way)
	shown := slices.Clone(path)
	for i, step := range way[:min(len(way), len(path))] {
		if Key(step) != step.Key {
			shown[i].Key = Hidden
		}
	}
	return shown
}

// Blanked is a copy of n in which what is hidden is the empty string, and entries with hidden keys are left out.
func Blanked(n *tree.Node) tree.Node {
	if n.Kind < tree.List && Hides(n) {
		return tree.Node{Kind: tree.String, Key: n.Key}
	}
	blanked := tree.Node{Kind: n.Kind, Key: n.Key}
	if len(n.Items) == 0 {
		blanked = *n
	}
	for i := range n.Items {
		if item := &n.Items[i]; Key(item) == item.Key {
			blanked.Items = append(blanked.Items, Blanked(item))
		}
	}
	return blanked
}

// Matches reports whether a name or a path, as it is shown, may stand for one that was stored with nothing hidden.
func Matches(shown, stored string) bool {
	head, _, found := strings.Cut(shown, Hidden)
	if !found {
		return shown == stored
	}
	rest, ok := strings.CutPrefix(stored, head)
	return ok && strings.HasSuffix(rest, shown[strings.LastIndex(shown, Hidden)+len(Hidden):])
}
