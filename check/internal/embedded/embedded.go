// Package embedded finds the JSON, YAML, PromQL and alert templates inside an object's strings that do not parse.
package embedded

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// MayHave reports whether an object may have such strings, without parsing it.
func MayHave(o *object.Object) bool {
	has := func(word string) bool { return bytes.Contains(o.Chunk().Text, []byte(word)) }
	return o.Is("monitoring.coreos.com", "PrometheusRule") ||
		o.Is("", "ConfigMap") && slices.ContainsFunc([]string{".json", ".yaml", ".yml", ".rules"}, has)
}

// Faults lists what does not parse. With otherDialects, rules may be meant for another program than Prometheus.
func Faults(o *object.Object, otherDialects bool) (faults []object.Fault) {
	if o.Kind != "ConfigMap" {
		rules := ruleFile{of: o, severity: finding.Error, skipsQueries: otherDialects || namesOtherDialect(o)}
		return rules.faults(o.Spec("groups"))
	}
	for i := range o.Root().Get("data").Entries() {
		faults = append(faults, inFile(o, &o.Root().Get("data").Items[i], otherDialects)...)
	}
	return faults
}

func namesOtherDialect(o *object.Object) bool {
	text := strings.ToLower(o.Name + o.Source + string(o.Root().Get("metadata").JSON()))
	return strings.Contains(text, "loki") || strings.Contains(text, "victoria") || strings.Contains(text, "vmalert")
}

// placeholder matches what a template or a script is meant to replace.
var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{|\{%|<%|\$\{|\$\(|\[\[ |%\{|(?:^|[\s:,\[])(?:\$[A-Za-z_]|__[A-Za-z]|@[A-Z_]+@|%[A-Z_]+%|<[A-Za-z_-]+>)|ENC\[`)
})

// isForTemplate reports whether a placeholder may explain a fault in a line. One outside any quotes may explain any.
func isForTemplate(text string, line int) bool {
	lines := strings.Split(text, "\n")
	isBare := func(line string) bool {
		at := placeholder().FindStringIndex(line)
		return at != nil && strings.Count(line[:at[0]], `"`)%2 == 0
	}
	return line >= 1 && line <= len(lines) && placeholder().MatchString(lines[line-1]) || slices.ContainsFunc(lines, isBare)
}

// inFile checks one entry of a ConfigMap by the extension of its key.
func inFile(o *object.Object, n *tree.Node, otherDialects bool) (faults []object.Fault) {
	var fault *tree.Error
	language := "YAML"
	switch extension := path.Ext(n.Key); {
	case strings.TrimSpace(n.Str()) == "":
		return nil
	case extension == ".json":
		language, fault = "JSON", jsonFault(n.Text)
	case extension == ".yaml" || extension == ".yml":
		_, err := tree.ParseAll([]byte(n.Text))
		fault, _ = errors.AsType[*tree.Error](err)
	case extension != ".rules":
		return nil
	}
	if fault != nil && !fault.Limit && !isForTemplate(n.Text, fault.Line) {
		at := n.PathFrom(o.Root())
		return []object.Fault{{
			Place: o.InString(n, fault.Line, fault.Column), Rule: finding.RuleEmbeddedSyntax, Of: o, Path: at,
			Message: fmt.Sprintf("%s is not valid %s: %s", at.Name(), language, fault.Cause),
		}}
	}
	if fault != nil || language != "YAML" || !strings.Contains(n.Text, "expr:") {
		return nil
	}
	for _, doc := range o.Embedded(n) {
		rules := ruleFile{of: doc, severity: finding.Warning, skipsQueries: otherDialects || namesOtherDialect(o)}
		for _, f := range rules.faults(doc.Root().Get("groups")) {
			f.Of, f.Path = o, n.PathFrom(o.Root())
			faults = append(faults, f)
		}
	}
	return faults
}

// jsonFault passes text with comments, which the programs that read it must take, and a series of values.
func jsonFault(text string) *tree.Error {
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "\uFEFF")))
	var err error
	for err == nil {
		err = decoder.Decode(&json.RawMessage{})
	}
	offset, cause := len(strings.TrimRight(text, " \n")), "it ends before all its brackets and quotes are closed"
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		offset, cause = min(int(syntax.Offset), len(text)), strings.Replace(syntax.Error(), "invalid", "unexpected", 1)
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	if rest := text[max(offset-1, 0):]; strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "#") {
		return nil
	}
	line, column := positionOf(text, max(offset-1, 0))
	return &tree.Error{Line: line, Column: column, Cause: cause}
}

func positionOf(text string, offset int) (line, column int) {
	before := text[:min(offset, len(text))]
	return strings.Count(before, "\n") + 1, len(before) - strings.LastIndexByte(before, '\n')
}
