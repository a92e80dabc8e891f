// Package manifest finds the Kubernetes objects in a stream of documents, as kubectl does.
package manifest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Class is what a document turned out to be.
type Class uint8

// The classes.
const (
	Object      Class = iota
	Untyped           // has only one of apiVersion and kind, or is an item of a List with neither
	NotManifest       // has neither
	Banner            // Helm's report of what it pulled
	Template          // has template actions, and does not parse or has them in its type
	Malformed         // does not parse; see Err
)

// Entry is one object, or one document that is not an object.
type Entry struct {
	Class Class
	Root  *tree.Node // nil if it did not parse
	Slips []tree.Slip
	Err   *tree.Error

	APIVersion, Kind string
	Namespace, Name  string
}

// Line is where the entry starts, or where it could not be read.
func (e *Entry) Line() int {
	if e.Root == nil {
		return e.Err.Line
	}
	return int(e.Root.Line)
}

// MayBeSecret reports whether the text of the entry, which was read from chunk, must never be shown.
func (e *Entry) MayBeSecret(chunk tree.Chunk) bool {
	if e.Root != nil && secret.MayHold(e.Root) {
		return true
	}
	// Two documents that have lost the line between them are one, of the second's kind.
	joined := slices.ContainsFunc(e.Slips, func(slip tree.Slip) bool { return slip.Key == "kind" })
	return (e.Class != Object || joined) && secret.InText(chunk.Text)
}

// SecretLines narrows MayBeSecret down to some lines, for an object of Flux or Argo CD. It is nil if any line may be secret.
func (e *Entry) SecretLines() secret.LineRanges {
	if e.Class != Object || len(e.Slips) > 0 { // The value that a repeated key has lost is not in the tree.
		return nil
	}
	return secret.SettingLines(e.Root)
}

// Read returns the entries of one chunk, with the items of a List one by one.
func Read(chunk tree.Chunk) []Entry {
	docs, err := tree.Parse(chunk)
	var entries []Entry
	for _, doc := range docs {
		from := len(entries)
		entries = flatten(entries, doc.Root, nil)
		shareSlips(entries[from:], doc.Slips)
	}
	if err == nil {
		return entries
	}
	if line := templateAction(chunk); line > 0 && !err.Limit {
		return append(entries, Entry{Class: Template, Err: &tree.Error{Line: line, Column: 1, Cause: err.Cause}})
	}
	return append(entries, Entry{Class: Malformed, Err: err})
}

// ReadAll returns the entries of a whole file.
func ReadAll(data []byte) []Entry {
	var entries []Entry
	for chunk := range tree.Chunks(data) {
		entries = append(entries, Read(chunk)...)
	}
	return entries
}

func flatten(entries []Entry, root *tree.Node, list *Entry) []Entry {
	e := Entry{Root: root, APIVersion: secret.Name(root.Get("apiVersion")), Kind: secret.Name(root.Get("kind"))}
	if list != nil && e.APIVersion == "" && e.Kind == "" && list.Kind != "List" && root.Kind == tree.Map {
		e.APIVersion, e.Kind = list.APIVersion, strings.TrimSuffix(list.Kind, "List")
	}
	items := root.Get("items")
	switch {
	case strings.Contains(root.Get("apiVersion").Str(), "{{") || strings.Contains(root.Get("kind").Str(), "{{"):
		return append(entries, Entry{Class: Template, Root: root})
	case e.APIVersion != "" && strings.HasSuffix(e.Kind, "List") && (items.Is(tree.List) || items.Is(tree.Null)):
		for i := range items.Items {
			entries = flatten(entries, &items.Items[i], &e)
		}
		return entries
	case e.APIVersion != "" && e.Kind != "":
	case list != nil || root.Get("apiVersion") != nil || root.Get("kind") != nil:
		e.Class = Untyped
	case root.Get("Pulled") != nil || root.Get("Digest") != nil:
		e.Class = Banner
	default:
		e.Class = NotManifest
	}
	metadata := root.Get("metadata")
	e.Namespace = strings.Clone(secret.Name(metadata.Get("namespace")))
	e.Name = strings.Clone(secret.Name(metadata.Get("name")))
	return append(entries, e)
}

// shareSlips gives each slip to the entry in which it lies.
func shareSlips(entries []Entry, slips []tree.Slip) {
	at := 0
	for _, slip := range slips {
		for at > 0 && !startsBefore(entries[at].Root, slip) {
			at--
		}
		for at+1 < len(entries) && startsBefore(entries[at+1].Root, slip) {
			at++
		}
		if at < len(entries) {
			entries[at].Slips = append(entries[at].Slips, slip)
		}
	}
}

func startsBefore(n *tree.Node, slip tree.Slip) bool {
	return int(n.Line) < slip.Line || (int(n.Line) == slip.Line && int(n.Column) <= slip.Column)
}

// templateAction finds the first line on which {{ opens a key, a value or an item.
func templateAction(chunk tree.Chunk) int {
	number := chunk.Line
	for line := range bytes.Lines(chunk.Text) {
		before, _, found := bytes.Cut(line, []byte("{{"))
		before = bytes.TrimSpace(before)
		if found && !bytes.ContainsAny(before, `"'#`) &&
			(len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], ":-[,")) {
			return number
		}
		number++
	}
	return 0
}
