package edit

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const contextLines = 3

// ErrSecret says that no patch can show a change without showing a Secret too.
var ErrSecret = errors.New("a patch would show a Secret that is in the same file")

// replacement swaps whole lines, counted from 0.
type replacement struct {
	from, to int
	lines    []string
}

// Patch is the change as a unified diff that git apply takes. Its context stops short of any Secret.
func (c *Change) Patch(path string) (string, error) {
	if c.Empty() {
		return "", nil
	}
	text, splices, hidden := c.file.text, c.splices, c.file.secretLines()
	if c.file.encoding != nil {
		// git compares bytes, and the lines of UTF-16 do not end where its bytes say.
		if len(hidden) > 0 {
			return "", ErrSecret
		}
		text = string(c.file.data)
		splices = []splice{{0, len(text), string(c.Bytes())}}
	}
	p := patch{lines: slices.Collect(strings.Lines(text)), hidden: hidden}
	_, _ = fmt.Fprintf(&p, "--- %s\n+++ %s\n", patchName("a/"+path), patchName("b/"+path))
	for rest := replacements(text, splices); len(rest) > 0; {
		n := 1
		for n < len(rest) && p.reach(rest[n-1].to, 1, 2*contextLines) >= rest[n].from {
			n++
		}
		if !p.hunk(rest[:n]) {
			return "", ErrSecret
		}
		rest = rest[n:]
	}
	return p.String(), nil
}

// replacements compares only the lines that the splices touch.
func replacements(text string, splices []splice) []replacement {
	var found []replacement
	line, counted := 0, 0
	for len(splices) > 0 {
		start, end, n := lineStart(text, splices[0].start), nextLine(text, splices[0].end), 1
		for ; n < len(splices) && splices[n].start < end; n++ {
			if splices[n].end >= end {
				end = nextLine(text, splices[n].end)
			}
		}
		before := text[start:end]
		for _, e := range udiff.Lines(before, spliced(before, start, splices[:n])) {
			line, counted = line+strings.Count(text[counted:start+e.Start], "\n"), start+e.Start
			old := len(slices.Collect(strings.Lines(before[e.Start:e.End])))
			found = append(found, replacement{line, line + old, slices.Collect(strings.Lines(e.New))})
		}
		splices = splices[n:]
	}
	return found
}

type patch struct {
	strings.Builder
	lines  []string
	hidden map[int]bool
	shift  int // lines added so far
}

// reach walks from a boundary between lines over at most limit lines that may be shown.
func (p *patch) reach(at, direction, limit int) int {
	for range limit {
		line := at + min(direction, 0)
		if line < 0 || line >= len(p.lines) || p.hidden[line] {
			break
		}
		at += direction
	}
	return at
}

func (p *patch) hunk(changes []replacement) bool {
	last := changes[len(changes)-1].to
	from, to := p.reach(changes[0].from, -1, contextLines), p.reach(last, 1, contextLines)
	if to == last && to < len(p.lines) {
		return false // git takes a hunk with nothing after it for the end of the file.
	}
	for line := from; line < to; line++ {
		if p.hidden[line] {
			return false
		}
	}
	added := 0
	for _, change := range changes {
		added += len(change.lines) - (change.to - change.from)
	}
	_, _ = fmt.Fprintf(p, "@@ -%d,%d +%d,%d @@\n", from+1, to-from, from+1+p.shift, to-from+added)
	p.shift += added
	for _, change := range changes {
		p.write(" ", p.lines[from:change.from])
		p.write("-", p.lines[change.from:change.to])
		p.write("+", change.lines)
		from = change.to
	}
	p.write(" ", p.lines[from:to])
	return true
}

func (p *patch) write(mark string, lines []string) {
	for _, line := range lines {
		p.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			p.WriteString("\n\\ No newline at end of file\n")
		}
	}
}

// patchName spells a path as git does.
func patchName(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		if strings.Contains(path, " ") {
			return path + "\t"
		}
		return path
	}
	var out strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			_, _ = fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}

var typeLine = regexp.MustCompile(`^[ -]*"?((apiVersion|kind)"?: *["']?[\w./-]+["']?,?( +#.*)?|metadata"?:( *\{)?)\s*$`)

// typeLines are the lines, from 1, that hold nothing but the type of an object that is surely no Secret, such as
// an ExternalSecret, or that open its metadata. They are enough to change its API version.
func typeLines(root *tree.Node, first int, text [][]byte) (lines []int) {
	if root == nil || root.Style&tree.Aliased != 0 || secret.Within(root) {
		return nil
	}
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		n := root.Get(key)
		if n == nil {
			continue
		}
		if at := int(n.KeyLine) - first; at >= 0 && at < len(text) && typeLine.Match(text[at]) {
			lines = append(lines, int(n.KeyLine))
		}
	}
	return lines
}

// secretLines are the lines, from 0, of whatever is or may be a Secret.
// Its first line may be shown where that holds nothing but its type, as git needs some context.
func (f *File) secretLines() map[int]bool {
	hidden := map[int]bool{}
	for _, c := range f.chunks {
		text := bytes.Split(c.source.Text, []byte("\n"))
		for i, it := range c.items {
			if !it.MayBeSecret(c.source) {
				continue
			}
			from := c.source.Line
			to := from + bytes.Count(bytes.TrimSuffix(c.source.Text, []byte("\n")), []byte("\n"))
			if it.Root != nil && it.Root.Style&tree.Aliased == 0 {
				first, last := valueLines(it.Root)
				if i > 0 {
					from = min(first, it.Line()+1)
				}
				if i+1 < len(c.items) {
					to = max(last, c.items[i+1].Line()-1)
				}
			}
			only := it.SecretLines()
			for line := from; line <= to; line++ {
				if only == nil || only.Has(line) {
					hidden[line-1] = true
				}
			}
			for _, line := range typeLines(it.Root, c.source.Line, text) {
				delete(hidden, line-1)
			}
		}
	}
	return hidden
}

// valueLines are the first and last lines on which a scalar other than the type starts.
func valueLines(n *tree.Node) (first, last int) {
	first = int(n.Line) + 1
	if n.Kind < tree.List && n.Key != "apiVersion" && n.Key != "kind" {
		return int(n.Line), int(n.Line)
	}
	for i := range n.Items {
		from, to := valueLines(&n.Items[i])
		first, last = min(first, from), max(last, to)
	}
	return first, last
}
