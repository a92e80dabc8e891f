package chartvalues

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// comments are the descriptions in a values.yaml. It knows the conventions of helm-docs and of Bitnami's generator.
type comments struct {
	root   *tree.Node // nil if there is no such file
	lines  []string
	byPath map[string]comment // those that name their key, like "## @param image.tag The tag"
}

// comment is what is written about one key.
type comment struct {
	text     string
	typeName string // as JSON Schema has it, if the comment names one
}

var commentPatterns = sync.OnceValue(func() (p struct{ bitnami, namedHelmDocs, helmDocs, code *regexp.Regexp }) {
	p.bitnami = regexp.MustCompile(`^\s*#+\s*@(?:param|extra)\s+(\S+)\s*(?:\[([^\]]*)\])?\s*(.*)$`)
	p.namedHelmDocs = regexp.MustCompile(`^\s*#\s*([\w."/\[\]-]*\w"?)\s+--\s+(?:\((\w+)\))?\s*(.*)$`)
	p.helmDocs = regexp.MustCompile(`^--(?:\s+|$)(?:\(([\w/]+)\))?\s*(.*)$`)
	p.code = regexp.MustCompile(`^(?:- )?[a-z"][\w./"-]*:(?: \S+)?$|^- \S+$`)
	return p
})

func readComments(data []byte) *comments {
	c := &comments{lines: strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), byPath: map[string]comment{}}
	if documents, _ := tree.ParseAll(data); len(documents) > 0 { // Helm has read the file, so an error costs only descriptions.
		c.root = documents[0].Root
	}
	for _, line := range c.lines {
		if !strings.Contains(line, "@") && !strings.Contains(line, " -- ") {
			continue
		}
		for _, pattern := range []*regexp.Regexp{commentPatterns().bitnami, commentPatterns().namedHelmDocs} {
			if match := pattern.FindStringSubmatch(line); match != nil {
				c.byPath[strings.ReplaceAll(match[1], `"`, "")] = comment{strings.TrimSpace(match[3]), typeNamed(match[2])}
			}
		}
	}
	return c
}

func typeNamed(word string) string {
	return map[string]string{
		"string": "string", "int": "integer", "float": "number", "bool": "boolean", "list": "array", "array": "array", "object": "object",
	}[word]
}

// at gives the comment of the key at a path, and its line, which is 0 if the file lacks the key.
func (c *comments) at(path []string) (_ comment, line int32) {
	n := c.root.At(path...)
	if n != nil {
		line = n.KeyLine
	}
	if named, isNamed := c.byPath[strings.Join(path, ".")]; isNamed || line == 0 || int(line) > len(c.lines) {
		return named, line
	}
	return parseComment(c.above(n)), line
}

// above lists the comment lines right above a key, without their marks. Deeper ones are examples of the key before.
func (c *comments) above(n *tree.Node) (block []string) {
	if strings.TrimSpace(c.lines[n.KeyLine-1][:min(int(n.KeyColumn)-1, len(c.lines[n.KeyLine-1]))]) != "" {
		return nil // The comment belongs to the first key of the line.
	}
	for _, line := range slices.Backward(c.lines[:n.KeyLine-1]) {
		text := strings.TrimLeft(line, " ")
		if !strings.HasPrefix(text, "#") || len(line)-len(text) >= int(n.KeyColumn) {
			break
		}
		block = append(block, strings.TrimSpace(strings.TrimLeft(text, "#")))
	}
	slices.Reverse(block)
	return block
}

func parseComment(block []string) (c comment) {
	var lines []string
	isMarked, isInSchema := false, false
	for _, line := range block {
		match := commentPatterns().helmDocs.FindStringSubmatch(line)
		computed, isDefault := strings.CutPrefix(line, "@default --")
		switch {
		case line == "@schema":
			isInSchema = !isInSchema
		case match != nil:
			lines, c.typeName, isMarked = []string{match[2]}, typeNamed(match[1]), true
		case isDefault:
			lines = append(lines, "", "Default: "+strings.TrimSpace(computed))
		case isInSchema || strings.HasPrefix(line, "@") || strings.HasPrefix(line, "yaml-language-server:"):
		case isMarked || strings.Contains(line, "://") || !commentPatterns().code.MatchString(line):
			lines = append(lines, line)
		}
	}
	c.text = strings.TrimSpace(strings.Join(lines, "\n"))
	return c
}
