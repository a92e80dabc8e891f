package manifest

import (
	"bytes"
	"iter"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// groupBytes is how much of a large List is parsed at a time.
const groupBytes = 256 << 10

// Group is some of the entries of a chunk.
type Group struct {
	Entries []Entry
	// Again parses the same entries anew. It is nil where Read of the chunk does.
	Again func() []Entry
}

// Groups yields what Read returns. It takes a large List, in JSON or block-style YAML, a few
// items at a time, since a tree needs twenty or thirty bytes of memory for each byte of text.
func Groups(chunk tree.Chunk) iter.Seq[Group] {
	return func(yield func(Group) bool) {
		if len(chunk.Text) <= 4*groupBytes {
			yield(Group{Entries: Read(chunk)})
			return
		}
		if head, items := tree.JSONItems(chunk); listOf(head) != nil {
			groupJSON(chunk, listOf(head), items, yield)
			return
		}
		done := 0
		list, parts := cutList(chunk)
		for i, part := range parts {
			entries, ok := readItems(part, list)
			if !ok {
				break // An alias or a string may span groups, so only the whole can tell.
			}
			done += len(entries)
			again := func() []Entry {
				entries, _ := readItems(part, list) // They have been read before.
				return entries
			}
			if !yield(Group{entries, again}) || i == len(parts)-1 {
				return
			}
		}
		rest := func() []Entry {
			entries := Read(chunk)
			return entries[max(min(done, len(entries)-1), 0):] // If the whole does not parse, its last entry says why.
		}
		yield(Group{rest(), rest})
	}
}

// listOf returns the type of a List, and nil for anything else.
func listOf(root *tree.Node) *Entry {
	list := &Entry{Root: root, APIVersion: root.Get("apiVersion").Str(), Kind: root.Get("kind").Str()}
	if list.APIVersion == "" || !strings.HasSuffix(list.Kind, "List") {
		return nil
	}
	return list
}

// SnippetBytes is how far on each side of a finding its line is shown.
const SnippetBytes = 100

// groupJSON allows for items that share a line: it ends a group only where
// a snippet cannot reach a Secret of the other.
func groupJSON(chunk tree.Chunk, list *Entry, items iter.Seq[tree.JSONItem], yield func(Group) bool) {
	holder := &tree.Node{Kind: tree.List, Key: "items", Parent: list.Root} // An item may have its kind from the List.
	entriesOf := func(item tree.JSONItem) []Entry {
		item.Root.Parent = holder
		entries := flatten(nil, item.Root, list)
		shareSlips(entries, item.Slips)
		return entries
	}
	groupOf := func(entries []Entry, from iter.Seq[tree.JSONItem]) Group {
		count := len(entries)
		return Group{entries, func() (again []Entry) {
			for item := range from {
				if again = append(again, entriesOf(item)...); len(again) >= count {
					break
				}
			}
			return again
		}}
	}
	var group []Entry
	size, lastShields, from := 0, false, items
	for item := range items {
		entries := entriesOf(item)
		shields := item.Size > SnippetBytes && len(entries) == 1 &&
			entries[0].Class == Object && !entries[0].MayBeSecret(chunk)
		if size >= groupBytes && shields && lastShields {
			if !yield(groupOf(group, from)) {
				return
			}
			group, size, from = nil, 0, item.Again
		}
		group, size, lastShields = append(group, entries...), size+item.Size, shields
	}
	yield(groupOf(group, from))
}

// cutList returns the List without its items, and the items in groups. There are none if the chunk is anything else.
func cutList(chunk tree.Chunk) (*Entry, []tree.Chunk) {
	var groups []tree.Chunk
	number, offset, keyLine, indent := chunk.Line-1, 0, 0, -1
	from, fromLine, itemsStart := 0, 0, 0
	for line := range bytes.Lines(chunk.Text) {
		number++
		text := bytes.TrimLeft(line, " ")
		depth, word := len(line)-len(text), bytes.TrimRight(text, " \r\n")
		item := string(word) == "-" || bytes.HasPrefix(word, []byte("- "))
		if keyLine == 0 {
			if depth == 0 && string(word) == "items:" {
				keyLine, itemsStart, from, fromLine = number, offset+len(line), offset+len(line), number+1
			}
		} else if len(word) > 0 && word[0] != '#' {
			if indent < 0 {
				indent = depth
			}
			if depth == 0 && !item {
				break
			}
			if depth < indent {
				return nil, nil
			}
			if item && depth == indent && offset-from >= groupBytes {
				groups = append(groups, tree.Chunk{Text: chunk.Text[from:offset], Line: fromLine})
				from, fromLine = offset, number
			}
		}
		offset += len(line)
	}
	if len(groups) == 0 || chunk.Err != nil {
		return nil, nil
	}
	docs, err := tree.Parse(tree.Chunk{
		Text: append(chunk.Text[:itemsStart:itemsStart], chunk.Text[offset:]...), Line: chunk.Line,
	})
	if err != nil || len(docs) != 1 || len(docs[0].Slips) > 0 {
		return nil, nil
	}
	root := docs[0].Root
	list := listOf(root)
	if items := root.Get("items"); !items.Is(tree.Null) || int(items.KeyLine) != keyLine || list == nil {
		return nil, nil
	}
	return list, append(groups, tree.Chunk{Text: chunk.Text[from:offset], Line: fromLine})
}

func readItems(group tree.Chunk, list *Entry) ([]Entry, bool) {
	docs, err := tree.Parse(group)
	if err != nil || len(docs) != 1 || docs[0].Root.Kind != tree.List {
		return nil, false
	}
	docs[0].Root.Key, docs[0].Root.Parent = "items", list.Root // An item may have its kind from the List.
	var entries []Entry
	for i := range docs[0].Root.Items {
		entries = flatten(entries, &docs[0].Root.Items[i], list)
	}
	shareSlips(entries, docs[0].Slips)
	return entries, true
}
