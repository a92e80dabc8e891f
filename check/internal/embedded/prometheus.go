package embedded

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/prometheus/prometheus/promql/parser"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// ruleFile is a document with groups of Prometheus rules.
type ruleFile struct {
	of           *object.Object
	severity     finding.Severity
	skipsQueries bool
	found        []object.Fault
}

func (f *ruleFile) faults(groups *tree.Node) []object.Fault {
	for _, group := range groups.List() {
		for _, r := range group.Get("rules").List() {
			if r.Get("alert") == nil && r.Get("record") == nil {
				continue
			}
			if !f.skipsQueries && group.Get("type") == nil { // VictoriaMetrics names the language there.
				f.checkQuery(r.Get("expr"))
			}
			for _, field := range []*tree.Node{r.Get("labels"), r.Get("annotations")} {
				for i := 0; r.Get("alert") != nil && i < len(field.Entries()); i++ {
					f.checkTemplate(&field.Items[i])
				}
			}
		}
	}
	return f.found
}

func (f *ruleFile) report(n *tree.Node, line, column int, message string) {
	path := n.PathFrom(f.of.Root())
	fault := object.Fault{
		Place: f.of.InString(n, line, column), Rule: finding.RuleEmbeddedSyntax, Of: f.of, Path: path, Severity: f.severity,
		Message: path.Name() + " " + message,
	}
	if f.severity == finding.Error {
		fault.Help = "The operator's webhook refuses the object. Without the webhook, all of its rules are left out."
	}
	f.found = append(f.found, fault)
}

var (
	// logQuery matches the pipeline of a query for Loki.
	logQuery = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\}\s*(\|[=~ a-z>]|![=~]\s*["` + "`" + `])`) })
	// variable matches what is filled in before Prometheus sees a query.
	variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{|\$\{|[^"\w)]\$[A-Za-z_(]|<<|%\(`) })
	// templateError matches the start of an error of Go's parser.
	templateError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^template: alert:(\d+): `) })
)

func (f *ruleFile) checkQuery(n *tree.Node) {
	if n.Str() == "" {
		return
	}
	// A server may have any of the experimental syntax switched on.
	_, err := parser.NewParser(parser.Options{
		EnableExperimentalFunctions: true, ExperimentalDurationExpr: true, EnableExtendedRangeSelectors: true, EnableBinopFillModifiers: true,
	}).ParseExpr(n.Text)
	errs, _ := errors.AsType[parser.ParseErrors](err)
	if len(errs) > 0 && !logQuery().MatchString(n.Text) && !variable().MatchString(" "+n.Text) {
		line, column := positionOf(n.Text, min(max(int(errs[0].PositionRange.Start), 0), len(strings.TrimRight(n.Text, "\n"))))
		f.report(n, line, column, "is not valid PromQL: "+errs[0].Err.Error())
	}
}

// checkTemplate leaves the names of functions alone, since each release of Prometheus adds some.
func (f *ruleFile) checkTemplate(n *tree.Node) {
	if !strings.Contains(n.Str(), "{{") || object.IsUnknown(n.Text) {
		return
	}
	variables := "{{$labels := 0}}{{$value := 0}}{{$externalLabels := 0}}{{$externalURL := 0}}"
	if f.skipsQueries {
		variables += "{{$expr := 0}}{{$alertID := 0}}{{$groupID := 0}}{{$activeAt := 0}}{{$for := 0}}{{$type := 0}}{{$isPartial := 0}}"
	}
	t := parse.New("alert")
	t.Mode = parse.SkipFuncCheck
	_, err := t.Parse(variables+n.Text, "", "", map[string]*parse.Tree{})
	if err == nil {
		return
	}
	line, cause := 1, err.Error()
	if match := templateError().FindStringSubmatch(cause); match != nil {
		line, _ = strconv.Atoi(match[1]) // It is digits.
		cause = cause[len(match[0]):]
	}
	f.report(n, line, 1, "is not a valid template: "+cause)
}
