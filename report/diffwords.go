package report

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// explanation is the reason for a verdict, whom it hurts and what the configuration makes of it, as sentences.
func explanation(v diff.Verdict) string {
	var sentences, parties []string
	add := func(when bool, sentence string) {
		if when {
			sentences = append(sentences, sentence)
		}
	}
	for _, party := range v.Hurts {
		parties = append(parties, strings.Replace(string(party), string(diff.StoredData), "stored data", 1))
	}
	add(v.Reason != "", v.Reason)
	add(v.Embedded != "" && v.Impact == diff.Breaking, "It follows from Kubernetes' own "+v.Embedded+".")
	add(len(parties) > 0 && v.Impact == diff.Breaking, "Hurts: "+strings.Join(parties, ", ")+".")
	add(len(parties) > 0 && v.Impact != diff.Breaking, "May hurt: "+strings.Join(parties, ", ")+".")
	add(v.LoweredFrom != "", "The configuration lowers it from "+string(v.LoweredFrom)+".")
	add(v.Accepted != "", "Accepted: "+v.Accepted)
	return strings.Join(sentences, " ")
}

func warningSubject(w diff.Warning) string { return strings.TrimSpace(w.Kind + " " + w.Path) }

type foldedWarning struct {
	message  string
	subjects []string
}

func foldWarnings(warnings []diff.Warning) (folded []foldedWarning) {
	for _, w := range warnings {
		i := slices.IndexFunc(folded, func(f foldedWarning) bool { return f.message == w.Message })
		if i < 0 {
			i, folded = len(folded), append(folded, foldedWarning{message: w.Message})
		}
		folded[i].subjects = append(folded[i].subjects, warningSubject(w))
	}
	return folded
}

// witnessYAML is cut short where a limit takes a long object to pass.
func witnessYAML(v diff.Verdict, whole bool) string {
	const maxLines, maxWidth = 40, 200
	text, err := yaml.JSONToYAML(v.Witness)
	if err != nil {
		return string(v.Witness) + "\n"
	}
	var out strings.Builder
	lines, cut := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n"), false
	for i, line := range lines {
		if runes := []rune(line); !whole && len(runes) > maxWidth {
			line, cut = string(runes[:maxWidth])+"…", true
		}
		if !whole && i == maxLines {
			cut = true
			break
		}
		out.WriteString(line + "\n")
	}
	if cut {
		out.WriteString("# Cut short; --all or -o json has all of it.\n")
	}
	return out.String()
}

func trialSummary(t *diff.Trial) string {
	text := fmt.Sprintf("%s tried, %d broken", phrase.Count(t.Tried, "object"), len(t.Casualties))
	if t.Invalid > 0 {
		text += fmt.Sprintf("; %d more that the old side already refuses", t.Invalid)
	}
	if t.Skipped > 0 {
		text += fmt.Sprintf("; %d of other kinds skipped", t.Skipped)
	}
	return strings.Join(append([]string{text + "."}, unseenLines(&finding.Result{Unseen: t.Unseen})...), " ")
}

func staleMessage(s diff.Stale) string {
	return "the accepted break " + s.Subject + " matches no change; remove it"
}
