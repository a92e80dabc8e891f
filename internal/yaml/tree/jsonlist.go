package tree

import (
	"bytes"
	"iter"
)

// JSONItem is one item of a list that JSONItems reads.
type JSONItem struct {
	Document
	Size int // in bytes

	// Again parses the item anew, and then those that follow it.
	Again iter.Seq[JSONItem]
}

// JSONItems reads a chunk that is one well-formed JSON object with a list of "items", without holding that list.
// It returns the object without the list, and the list's items. For anything else it returns nil.
func JSONItems(chunk Chunk) (*Node, iter.Seq[JSONItem]) {
	if chunk.Err != nil || !bytes.HasPrefix(bytes.TrimLeft(chunk.Text, " \t\r\n"), []byte("{")) {
		return nil, nil
	}
	r := jsonReader{text: string(chunk.Text), line: chunk.Line, markCol: 1}
	var start *jsonReader // at the list's bracket
	var fields entries
	for more := r.peek() == '{'; more; more = r.peek() == ',' {
		r.at++
		var field Node
		if r.key(&field) != nil {
			return nil, nil
		}
		if field.Key == "items" && r.peek() == '[' {
			start = new(r)
			if !r.eachItem(func(JSONItem) bool { return true }) {
				return nil, nil
			}
		} else if r.value(&field, 1) != nil {
			return nil, nil
		}
		if _, twice := fields.put(&field); twice || len(r.slips) > 0 {
			return nil, nil
		}
	}
	if start == nil || r.peek() != '}' {
		return nil, nil
	}
	r.at++
	r.peek()
	if r.at < len(r.text) {
		return nil, nil
	}
	return &Node{Kind: Map, Items: fields.items}, start.items
}

// items yields the items that follow the bracket or the comma at the reader, and leaves the reader where it is.
func (r *jsonReader) items(yield func(JSONItem) bool) { new(*r).eachItem(yield) }

// eachItem reads the list at the reader, and reports whether it came to a proper end.
func (r *jsonReader) eachItem(yield func(JSONItem) bool) bool {
	for more := true; more; more = r.peek() == ',' {
		before := new(*r)
		r.at++
		r.peek()
		item, from := new(Node), r.at
		if r.value(item, 2) != nil {
			return false
		}
		item.adopt()
		if !yield(JSONItem{Document{Root: item, Slips: r.slips}, r.at - from, before.items}) {
			return false
		}
		r.slips = nil
	}
	closed := r.peek() == ']'
	r.at++
	return closed
}
