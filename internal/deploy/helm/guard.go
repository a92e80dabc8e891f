package helm

import (
	"slices"
	"strings"
)

// Go's templates cannot be interrupted, and a loop need not call any function. So before Helm gets a template, calls of
// these functions are added to it. They give no output and change no value, and every line keeps its number.
const (
	fileGuard     = "kubeloreFile"     // at the start of each file
	stepGuard     = "kubeloreStep"     // at the start of each named template and of each pass through a loop
	valueGuard    = "kubeloreValue"    // on each value that is printed or encoded
	templateGuard = "kubeloreTemplate" // on each text that tpl runs
)

// argumentGuard is the guard for the first argument of one of Helm's own functions, which cannot be wrapped.
func argumentGuard(function string) string {
	switch function {
	case "tpl":
		return templateGuard
	case "toYaml", "mustToYaml", "toYamlPretty", "toJson", "mustToJson", "toToml", "mustToToml":
		return valueGuard
	}
	return ""
}

// insertion is a text that goes before an offset of a template.
type insertion struct {
	at   int
	text string
}

// guard adds the guards to a template.
func guard(template string) string {
	var guarded strings.Builder
	done := 0
	for _, in := range insertions(template) {
		guarded.WriteString(template[done:in.at])
		guarded.WriteString(in.text)
		done = in.at
	}
	if done == 0 {
		return template
	}
	return guarded.String() + template[done:]
}

// unguardedColumn turns a column of a guarded template into that of the template as it was written. Both count from 0.
func unguardedColumn(template string, line, column int) int {
	start := 0
	for range line - 1 {
		start += strings.IndexByte(template[start:], '\n') + 1
	}
	for _, in := range insertions(template) {
		if in.at >= start && in.at-start < column {
			column = max(column-len(in.text), in.at-start)
		}
	}
	return column
}

// unguardedMessage takes the guards out of the templates that a message quotes.
func unguardedMessage(message string) string {
	return strings.NewReplacer(
		fileGuard+" $}}{{ ", "", stepGuard+"}}{{ ", "", "}}{{"+stepGuard, "", " | "+valueGuard, "", valueGuard+" ", "", templateGuard+" ", "", templateGuard, "tpl",
	).Replace(message)
}

// insertions are in the order of their offsets.
func insertions(template string) (all []insertion) {
	needsStep := []bool{true} // for the file, and for each block that is open: no step has been added to it yet
	for words := range actions(template) {
		first, last, innermost := words[0], words[len(words)-1], len(needsStep)-1
		// A definition without actions must stay empty, since only then does it yield to another of the same name.
		if needsStep[innermost] && first.text != "end" && first.text != "define" {
			call := stepGuard
			if innermost == 0 {
				call = fileGuard + " $"
			}
			all, needsStep[innermost] = append(all, insertion{first.at, call + "}}{{ "}), false
		}
		switch first.text {
		case "define", "block", "if", "with", "range":
			needsStep = append(needsStep, first.text == "define" || first.text == "block")
		case "end":
			needsStep = needsStep[:max(innermost, 1)]
		}
		all = append(all, argumentInsertions(words)...)
		switch {
		case first.text == "range":
			all = append(all, insertion{last.end(), "}}{{" + stepGuard})
		case !prints(words):
		case last.text == "|": // Go allows a pipeline to end so.
			all = append(all, insertion{last.end(), " " + valueGuard + " "})
		default:
			all = append(all, insertion{last.end(), " | " + valueGuard})
		}
	}
	slices.SortStableFunc(all, func(a, b insertion) int { return a.at - b.at })
	return all
}

func argumentInsertions(words []word) (all []insertion) {
	for i, w := range words {
		name := argumentGuard(w.text)
		if name == "" {
			continue
		}
		if end := operandEnd(words[i+1:]); end > 0 {
			all = append(all, insertion{words[i+1].at, "(" + name + " "}, insertion{end, ")"})
		} else if i > 0 && words[i-1].text == "|" {
			all = append(all, insertion{w.at, name + " | "})
		}
	}
	return all
}

// prints reports whether an action writes its value to the output.
func prints(words []word) bool {
	switch words[0].text {
	case "if", "else", "end", "range", "with", "define", "block", "template", "break", "continue":
		return false
	}
	return len(words) < 2 || words[1].text != ":=" && words[1].text != "="
}
