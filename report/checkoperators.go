package report

import (
	"fmt"
	"iter"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// folded yields the findings, with one for all the objects of a kind that has no schema.
func folded(findings []finding.Finding) iter.Seq[*finding.Finding] {
	type key struct {
		apiVersion, kind, message string
		severity                  finding.Severity
	}
	keyOf := func(f *finding.Finding) key { return key{f.APIVersion, f.Kind, f.Message, f.Severity} }
	return func(yield func(*finding.Finding) bool) {
		counts := map[key]int{}
		for i := range findings {
			if findings[i].Rule == finding.RuleMissingSchema {
				counts[keyOf(&findings[i])]++
			}
		}
		for i := range findings {
			f := &findings[i]
			if f.Rule == finding.RuleMissingSchema {
				count := counts[keyOf(f)]
				delete(counts, keyOf(f))
				if count == 0 {
					continue
				}
				if count > 1 {
					f = new(*f)
					f.Message += fmt.Sprintf(" (%d objects)", count)
				}
			}
			if !yield(f) {
				return
			}
		}
	}
}

// operatorSummary says what the input needs of its operators, in sentences that each open with a space.
func operatorSummary(result *finding.Result, name func(string) string) string {
	var pinned, needed, beyond, none []string
	for _, op := range result.Operators {
		if op.Targets != "" {
			pinned = append(pinned, name(op.Name+" "+op.Targets))
		}
		if op.Beyond {
			beyond = append(beyond, name(op.Name))
		}
		if op.Accepted == "" {
			none = append(none, name(op.Name))
			continue
		}
		spans := strings.Split(op.Accepted, ",")
		last := &spans[len(spans)-1]
		from, to, _ := strings.Cut(*last, "..")
		suffix := ""
		if to == op.Newest || from == op.Newest {
			*last, suffix = from, " or later"
			spans = spans[len(spans)-1:] // An earlier span is a backport, or a time of laxer schemas.
		}
		needed = append(needed, name(op.Name+" "+strings.Join(spans, ","))+suffix)
	}
	text := ""
	say := func(format string, list []string, joint string) {
		if len(list) > 0 {
			text += " " + fmt.Sprintf(format, strings.Join(list, joint))
		}
	}
	say("Judged by %s.", pinned, ", ")
	say("The input needs %s.", needed, ", ")
	say("It uses something that no known release of %s has.", beyond, " or ")
	say("No known release of %s takes all of it.", none, " or ")
	return text
}

func acceptedBy(op *finding.Operator) string {
	switch {
	case op == nil:
		return ""
	case op.Accepted == "":
		return ", with no known release of " + harmless.Line(op.Name)
	}
	return ", with " + harmless.Line(op.Name+" "+op.Accepted)
}
