package secret

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Conceal takes out of a message about n whatever is secret in n, and in the keys that lead to it.
func Conceal(message string, n *tree.Node) string {
	settings := settingsIn(n)
	if InSetting(n) {
		settings = []*tree.Node{n}
	}
	if message == "" || (len(wayTo(n)) == 0 && !Within(n) && len(settings) == 0 && Key(n) == n.Key) {
		return message
	}
	f := NewFilter(message)
	f.object(n, wayTo(n))
	for _, setting := range settings {
		f.settings(setting)
	}
	for ; n != nil; n = n.Parent {
		f.key(n, Key(n) != n.Key)
	}
	return f.String()
}

func (f *Filter) key(n *tree.Node, hidden bool) {
	if hidden {
		f.Value(n.Key)
	} else if !strings.Contains(n.Key, "=") {
		f.Public(n.Key)
	}
}

// object takes the way to n from its Secret, if it lies in one.
func (f *Filter) object(n *tree.Node, way []*tree.Node) {
	if hidesValue(way) {
		f.Value(n.Text)
	}
	inside := len(way) > 0 || (n.Kind == tree.Map && isSecret(n) && !isList(n))
	for i := range n.Items {
		var below []*tree.Node
		if inside {
			below = slices.Concat(way, []*tree.Node{&n.Items[i]})
		}
		f.key(&n.Items[i], hidesKey(below))
		f.object(&n.Items[i], below)
	}
}

// Manifests hides what is secret in a file that kustomize read: Secrets, the literals of generators, and the values
// of JSON patches. A file of mere text is one from which a generator may fill a Secret.
func (f *Filter) Manifests(data []byte) {
	for chunk := range tree.Chunks(data) {
		docs, err := tree.Parse(chunk)
		if err != nil && InText(chunk.Text) {
			f.Text(string(chunk.Text))
		}
		for _, doc := range docs {
			f.Public(Name(doc.Root.Get("kind")) + " " + Name(doc.Root.At("metadata", "name")))
			f.object(doc.Root, nil)
			f.instructions(doc.Root)
			for _, setting := range settingsIn(doc.Root) {
				f.settings(setting)
			}
			if doc.Root.Kind == tree.String {
				f.Text(string(chunk.Text))
			}
		}
	}
}

// instructions looks wherever they stand, since a wrong indent moves a literal into any other list.
func (f *Filter) instructions(n *tree.Node) {
	inLiterals := n.Parent != nil && (n.Key == "literals" || n.Parent.Key == "literals")
	key, value, assigns := strings.Cut(n.Text, "=")
	switch {
	case strings.Contains(n.Text, "\n") && !inLiterals:
		if namedIn([]byte(n.Text)) && n.Parent != nil { // A patch or a generator, written in place.
			f.Manifests([]byte(n.Text))
		}
	case assigns && !strings.Contains(key, "?"): // Or it is the address of a base.
		f.Value(value)
	case inLiterals || (n.Key == "value" && n.Parent.Get("op") != nil):
		f.settings(n)
	}
	if _, value, assigns := strings.Cut(n.Key, "="); assigns {
		f.Value(value)
	}
	for i := range n.Items {
		f.instructions(&n.Items[i])
	}
}

// Values hides all the values of a chart's values file, since any of them may end in a Secret.
func (f *Filter) Values(data []byte) {
	docs, err := tree.ParseAll(data)
	if err != nil {
		f.Text(string(data))
	}
	for _, doc := range docs {
		f.settings(doc.Root)
	}
}

// HidesSetting reports whether the key of an entry among a chart's values may itself be a value.
func HidesSetting(n *tree.Node) bool { return slipped(n, "-._/") }

func (f *Filter) settings(n *tree.Node) {
	f.Value(n.Text)
	for i := range n.Items {
		if n.Kind == tree.Map {
			f.key(&n.Items[i], HidesSetting(&n.Items[i]))
		}
		f.settings(&n.Items[i])
	}
}

// Set hides the values of an argument of helm's --set. Helm cuts it at commas, and takes what follows one for a key.
func (f *Filter) Set(argument string) {
	_, all, _ := strings.Cut(argument, "=")
	f.Value(all)
	f.Value(strings.NewReplacer(`\,`, ",", `\{`, "{").Replace(all))
	for pair := range strings.SplitSeq(argument, ",") {
		key, value, assigns := strings.Cut(pair, "=")
		if !assigns {
			key, value = "", pair
		}
		f.Public(key)
		f.Value(strings.Trim(value, "{}"))
	}
}

var (
	action  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\{\{[^{]*?\}\}`) })
	setting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-\s]*([A-Za-z][-\w.]*)(?:=|:\s|:$)`) })
)

// Template hides what a chart's template writes out itself, if it may make a Secret. Its actions are public.
func (f *Filter) Template(data []byte) {
	literal := action().ReplaceAllFunc(data, func(code []byte) []byte {
		f.Public(string(code))
		return nil
	})
	if bytes.Contains(literal, []byte("kind: Secret")) || bytes.Contains(literal, []byte("stringData")) {
		f.Text(string(literal))
	}
}

// Text hides a file whose structure is not known, line by line, but for the keys of lines like KEY=… and key: ….
func (f *Filter) Text(text string) {
	for line := range strings.Lines(text) {
		f.Value(line[len(setting().FindString(line)):])
	}
}
