package tree

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

func parseYAML(chunk Chunk) ([]Document, *Error) {
	var docs []Document
	chunk.Text = asKubectlReads(chunk.Text)
	decoder, places := yaml.NewDecoder(bytes.NewReader(chunk.Text)), newLocator(chunk.Text)
	for first := true; ; first = false {
		var doc yaml.Node
		if err := decoder.Decode(&doc); err != nil {
			if errors.Is(err, io.EOF) {
				return docs, nil
			}
			if ends, ok := documentEnds(chunk); ok {
				return parsePieces(chunk, ends)
			}
			return docs, yamlError(chunk, places, err)
		}
		if places != nil {
			places.mend(doc.Content[0])
		}
		c := converter{lineShift: chunk.Line - 1}
		root := new(Node)
		if err := c.value(root, doc.Content[0], 0); err != nil {
			return docs, err
		}
		if root.Kind != Null {
			root.adopt()
			docs = append(docs, Document{Root: root, Slips: c.slips})
			if !first {
				markUnread(docs[len(docs)-1:])
			}
		}
	}
}

var documentEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\.\.\.[ \t\r]*(?:#.*)?\n`) })

// onlyDirectives matches the head of the next document, which kubectl takes for the tail of this one and never reads.
var onlyDirectives = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\s|[%#][^\r\n]*\r?\n)*$`) })

// documentEnds finds each "..." line. YAML lets a bare document follow one; the library does not.
func documentEnds(chunk Chunk) ([][]int, bool) {
	ends := documentEnd().FindAllIndex(chunk.Text, -1)
	return ends, len(ends) > 0
}

func parsePieces(chunk Chunk, ends [][]int) ([]Document, *Error) {
	var all []Document
	from, line := 0, chunk.Line
	for _, end := range append(ends, []int{len(chunk.Text), len(chunk.Text)}) {
		if from > 0 && onlyDirectives().Match(chunk.Text[from:]) {
			break
		}
		docs, err := Parse(Chunk{Text: chunk.Text[from:end[0]], Line: line})
		if from > 0 {
			markUnread(docs)
		}
		all = append(all, docs...)
		if err != nil {
			return all, err
		}
		line += bytes.Count(chunk.Text[from:end[1]], []byte("\n"))
		from = end[1]
	}
	return all, nil
}

func yamlError(chunk Chunk, places *locator, err error) *Error {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		if number, text, ok := strings.Cut(rest, ": "); ok {
			line, _ = strconv.Atoi(number)
			cause = text
			if places != nil {
				line = places.find(line, 1).line
			}
		}
	} else if at := firstUnreadable(chunk.Text); at >= 0 {
		line += bytes.Count(chunk.Text[:at], []byte("\n"))
		cause += " (save the file as UTF-8, or as UTF-16 with a byte-order mark)"
	}
	if cause == "did not find expected key" || cause == "did not find expected '-' indicator" {
		line = firstFailingLine(chunk.Text, err)
		cause = "this line does not fit the block above it; check its indentation and its quotes"
	} else if cause == "did not find expected <document start>" && !bytes.HasPrefix(chunk.Text, []byte("%")) {
		line = firstFailingLine(chunk.Text, err)
		cause = "kubectl stops reading before this, where the document above ends; check the indentation, or add ---"
	}
	line += chunk.Line - 1
	near := slices.Concat(chunk.LineText(line-1), chunk.LineText(line))
	switch {
	case strings.Contains(cause, "exceeded max depth"):
		return tooDeep(line, 1)
	case bytes.HasPrefix(bytes.TrimLeft(chunk.LineText(line), " "), []byte("\t")):
		cause = "this line is indented with a tab, and YAML needs spaces"
	case bytes.HasPrefix(chunk.LineText(line), []byte("```")):
		cause = "this line is a Markdown fence; remove it"
	case bytes.Contains(near, []byte(":\u00a0")) || bytes.Contains(near, []byte("\u00a0\u00a0")):
		cause += " (this line or the one before has a no-break space, which YAML does not take for a space)"
	case strings.HasPrefix(cause, "unknown anchor"):
		// The library quotes the name, which may be a password that starts with a star.
		_, name, _ := strings.Cut(cause, "'")
		name, _, _ = strings.Cut(name, "'")
		if at := bytes.Index(chunk.Text, []byte("*"+name)); at >= 0 {
			line = chunk.Line + bytes.Count(chunk.Text[:at], []byte("\n"))
		}
		cause = "an alias names no anchor in this document; quote a value that starts with *"
	}
	return &Error{Line: line, Column: 1, Cause: cause}
}

// firstFailingLine is for the errors that the library places at the start of the enclosing block.
// It finds the fewest lines that fail in the same way.
func firstFailingLine(text []byte, failure error) int {
	var ends []int
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		var err error
		for decoder := yaml.NewDecoder(bytes.NewReader(text[:ends[i]])); err == nil; {
			err = decoder.Decode(new(yaml.Node))
		}
		return err.Error() == failure.Error()
	})
}

// firstUnreadable finds a byte that YAML does not allow, for the errors that come without a line.
func firstUnreadable(text []byte) int {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if (r == utf8.RuneError && size == 1) || r == 0x7F || (r < ' ' && r != '\t' && r != '\n' && r != '\r') {
			return i
		}
		i += size
	}
	return -1
}

// converter turns the library's nodes into ours, expanding aliases within a budget.
type converter struct {
	lineShift int
	alias     *yaml.Node          // the outermost alias being expanded
	spent     size                // by aliases so far
	sizes     map[*yaml.Node]size // of anchored values, with their own aliases expanded
	slips     []Slip
}

func (c *converter) fail(y *yaml.Node, cause string) *Error {
	return &Error{Line: y.Line + c.lineShift, Column: y.Column, Cause: cause}
}

func (c *converter) value(n *Node, y *yaml.Node, depth int) *Error {
	if depth > MaxDepth {
		return tooDeep(y.Line+c.lineShift, y.Column)
	}
	if y.Kind == yaml.AliasNode {
		if c.alias == nil {
			if err := c.spend(y); err != nil {
				return err
			}
			c.alias = y
			defer func() { c.alias = nil }()
		}
		return c.value(n, y.Alias, depth+1)
	}
	n.Line, n.Column = int32(y.Line+c.lineShift), int32(y.Column)
	if c.alias != nil {
		n.Style |= Aliased
	}
	if y.Anchor != "" {
		n.Style |= Anchored
	}
	if y.Style&yaml.FlowStyle != 0 {
		n.Style |= Flow
	}
	switch y.Kind {
	case yaml.MappingNode:
		return c.mapping(n, y, depth)
	case yaml.SequenceNode:
		n.Kind, n.Items = List, make([]Node, len(y.Content))
		for i, item := range y.Content {
			if err := c.value(&n.Items[i], item, depth+1); err != nil {
				return err
			}
		}
	default:
		if cause := scalar(n, y); cause != "" {
			return c.fail(y, cause)
		}
	}
	return nil
}

func (c *converter) mapping(n *Node, y *yaml.Node, depth int) *Error {
	built := entries{items: make([]Node, 0, len(y.Content)/2)}
	var merged map[string]bool
	for i := 0; i+1 < len(y.Content); i += 2 {
		key, value := y.Content[i], y.Content[i+1]
		if key.Tag == "!!merge" && key.Value == "<<" {
			if merged == nil {
				merged = map[string]bool{}
			}
			if err := c.merge(&built, merged, key, value, depth); err != nil {
				return err
			}
			continue
		}
		var entry Node
		if err := c.key(&entry, key, depth); err != nil {
			return err
		}
		if err := c.value(&entry, value, depth+1); err != nil {
			return err
		}
		if old, replaced := built.put(&entry); replaced && !merged[entry.Key] {
			c.slip(slipAt(DuplicateKey, &entry, &old))
		}
		delete(merged, entry.Key)
	}
	n.Kind, n.Items = Map, built.items
	return nil
}

// merge applies << where it stands: it replaces earlier keys, and of several maps the first wins.
func (c *converter) merge(built *entries, merged map[string]bool, key, value *yaml.Node, depth int) *Error {
	var source Node
	if err := c.value(&source, value, depth+1); err != nil {
		return err
	}
	sources := []Node{source}
	if value.Kind == yaml.SequenceNode {
		sources = source.Items
	}
	for i := len(sources) - 1; i >= 0; i-- {
		if sources[i].Kind != Map {
			return c.fail(key, "<< needs a map or a list of maps")
		}
		for j := range sources[i].Items {
			entry := &sources[i].Items[j]
			entry.Style |= Aliased
			if old, replaced := built.put(entry); replaced && !merged[entry.Key] {
				c.slip(Slip{
					Kind: MergeOverwrites, Key: entry.Key, Line: key.Line + c.lineShift,
					Column: key.Column, EarlierLine: int(old.KeyLine),
				})
			}
			merged[entry.Key] = true
		}
	}
	return nil
}

func (c *converter) key(entry *Node, y *yaml.Node, depth int) *Error {
	var key Node
	if err := c.value(&key, y, depth+1); err != nil {
		if y.Kind != yaml.ScalarNode || err.Cause != notFinite {
			return err
		}
		key.Text = strings.ToLower(strings.TrimPrefix(key.Text, "+")) // As a key it is text again.
	}
	entry.KeyLine, entry.KeyColumn = int32(y.Line+c.lineShift), int32(y.Column)
	switch key.Kind {
	case String:
		entry.Key = key.Text
		return nil
	case Bool:
		entry.Key = strconv.FormatBool(key.True())
	case Int, Float:
		entry.Key = strconv.FormatInt(key.Int(), 10)
		if _, err := strconv.ParseInt(strings.ReplaceAll(key.Text, "_", ""), 0, 64); err != nil {
			if _, err := strconv.ParseUint(strings.ReplaceAll(key.Text, "_", ""), 0, 64); err == nil {
				return c.fail(y, "kubectl cannot read so large a number as a key; quote it")
			}
			f, _ := strconv.ParseFloat(strings.ReplaceAll(key.Text, "_", ""), 64)
			entry.Key = strconv.FormatFloat(f, 'g', -1, 32)
		}
	default:
		return c.fail(y, "a key must be a string, a number or a boolean, not "+key.Kind.String())
	}
	if entry.Key != key.Text {
		c.slip(Slip{Kind: KeyChanged, Key: entry.Key, Written: key.Text, Line: int(entry.KeyLine), Column: y.Column})
	}
	return nil
}

// slip records each slip once: where it is written, and not again for each alias.
func (c *converter) slip(s Slip) {
	if c.alias == nil {
		c.slips = append(c.slips, s)
	}
}
