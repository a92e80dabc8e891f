package tree

import (
	"bytes"
	"fmt"
	"slices"
)

// Limits on one document, far above what an API server would store.
const (
	MaxDocumentBytes = 128 << 20
	MaxDepth         = 1000
	MaxAliasNodes    = 1_000_000 // values that aliases may expand to
	MaxAliasBytes    = 32 << 20  // text that aliases may expand to
)

// Error says why input could not be read, and where. It never quotes a value.
type Error struct {
	Line, Column int
	Cause        string
	Limit        bool // the input is past one of the limits, rather than malformed
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// SlipKind is a way in which legal input means something other than it seems to.
type SlipKind uint8

// The slips.
const (
	DuplicateKey    SlipKind = iota // an earlier entry with this key is lost
	MergeOverwrites                 // a merge replaces an entry written before it
	KeyChanged                      // the key is not a string, and its string form differs from what was written
	Unread                          // no --- line sets the document apart from the one before, so kubectl drops it
)

// Slip is one such place. Line and Column are those of the key that takes effect.
type Slip struct {
	Kind         SlipKind
	Key          string
	Written      string // for KeyChanged
	Line, Column int
	EarlierLine  int // of the entry that is lost
}

// Document is one top-level value.
type Document struct {
	Root  *Node
	Slips []Slip
}

// Parse reads the documents in one chunk. Empty documents are left out.
// On an error, it also returns the documents that came before it.
func Parse(chunk Chunk) ([]Document, *Error) {
	if chunk.Err != nil {
		return nil, chunk.Err
	}
	text := bytes.TrimLeft(chunk.Text, " \t\r\n")
	if len(text) == 0 {
		return nil, nil
	}
	if text[0] != '{' {
		root, ok := parsePlain(chunk)
		switch {
		case !ok:
			return parseYAML(chunk)
		case root == nil:
			return nil, nil
		}
		return []Document{{Root: root}}, nil
	}
	docs, jsonErr := parseJSON(chunk)
	// After a --- line kubectl reads JSON as YAML, which has one value to a document and fewer escapes.
	if jsonErr == nil && len(docs) > 0 && chunk.Line > 1 && chunk.Offset > 0 {
		markUnread(docs[1:])
		if fault := escapeBeyondYAML(chunk); fault != nil {
			return nil, fault
		}
	}
	if jsonErr == nil || jsonErr.Limit {
		return docs, jsonErr
	}
	yamlDocs, yamlErr := parseYAML(chunk)
	if yamlErr != nil && bytes.HasPrefix(bytes.TrimLeft(text[1:], " \t\r\n"), []byte(`"`)) {
		return docs, jsonErr
	}
	return yamlDocs, yamlErr
}

func markUnread(docs []Document) {
	for i, doc := range docs {
		slip := Slip{Kind: Unread, Line: int(doc.Root.Line), Column: int(doc.Root.Column)}
		if !slices.Contains(doc.Slips, slip) {
			docs[i].Slips = slices.Insert(doc.Slips, 0, slip)
		}
	}
}

// ParseAll reads every document in data, in any encoding that a Splitter takes.
// Its error is an *Error.
func ParseAll(data []byte) ([]Document, error) {
	var all []Document
	for chunk := range Chunks(data) {
		docs, err := Parse(chunk)
		all = append(all, docs...)
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

// entries builds a map in which the last value for a key wins.
type entries struct {
	items []Node
	index map[string]int // only for large maps, where a scan would be quadratic
}

const scanLimit = 32

// put stores the entry, and returns the one that it replaces.
func (e *entries) put(n *Node) (old Node, replaced bool) {
	at := -1
	if len(e.items) < scanLimit {
		for i := range e.items {
			if e.items[i].Key == n.Key {
				at = i
				break
			}
		}
	} else {
		if e.index == nil {
			e.index = make(map[string]int, cap(e.items))
			for i := range e.items {
				e.index[e.items[i].Key] = i
			}
		}
		if i, ok := e.index[n.Key]; ok {
			at = i
		} else {
			e.index[n.Key] = len(e.items)
		}
	}
	if at < 0 {
		e.items = append(e.items, *n)
		return Node{}, false
	}
	old, e.items[at] = e.items[at], *n
	return old, true
}

func slipAt(kind SlipKind, n, earlier *Node) Slip {
	return Slip{
		Kind: kind, Key: n.Key, Line: int(n.KeyLine), Column: int(n.KeyColumn), EarlierLine: int(earlier.KeyLine),
	}
}

func tooDeep(line, column int) *Error {
	return &Error{
		Line: line, Column: column, Limit: true,
		Cause: fmt.Sprintf("nesting is deeper than the limit of %d levels", MaxDepth),
	}
}
