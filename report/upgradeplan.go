package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// planSections has a section for each plan that says more than the verdict does.
func planSections(u *finding.Upgrade) (sections []*upgradeSection) {
	for _, plan := range u.Plans {
		saysMore := len(plan.Operators) > 0 || plan.Evidence != "" || slices.ContainsFunc(plan.Steps, func(s finding.PlanStep) bool { return !isPlain(s) })
		if !saysMore && len(u.Plans) == 1 {
			continue
		}
		s := &upgradeSection{Title: planTitle(u, plan)}
		s.Groups = append(s.Groups, startGroups(plan)...)
		for first := 0; first < len(plan.Steps); first++ {
			last := first
			for plan.Steps[first].Moves == finding.MovesKubernetes && last+1 < len(plan.Steps) && isPlain(plan.Steps[first]) && isPlain(plan.Steps[last+1]) {
				last++
			}
			g := stepGroup(plan.Steps[first], plan.Steps[last])
			g.Number = strconv.Itoa(first + 1)
			if last > first {
				g.Number += "-" + strconv.Itoa(last+1)
			}
			s.Groups, first = append(s.Groups, g), last
		}
		for _, gap := range plan.Gaps {
			s.Groups = append(s.Groups, &upgradeGroup{Label: "gap", Tone: "warn", Text: gap.Operator + ": " + gap.Message})
		}
		sections = append(sections, s)
	}
	return sections
}

// isPlain reports whether a step only moves Kubernetes, with nothing else to do.
func isPlain(s finding.PlanStep) bool {
	return s.Moves == finding.MovesKubernetes && len(s.Edits)+len(s.Tasks) == 0
}

func planTitle(u *finding.Upgrade, plan finding.Plan) string {
	if len(u.Plans) == 1 && slices.Equal(plan.Environments, []string{"default"}) {
		return "Plan"
	}
	const most = 5
	names := plan.Environments
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), strconv.Itoa(len(names)-most+1)+" more environments")
	}
	return "Plan for " + phrase.List(names)
}

// startGroups say what runs now, and what is not known about it.
func startGroups(plan finding.Plan) (groups []*upgradeGroup) {
	var running, unstated, unranged []string
	if plan.Evidence != "" {
		running = append(running, fmt.Sprintf("Kubernetes %s (%s)", plan.From, plan.Evidence))
	} else if plan.From != 0 {
		running = append(running, "Kubernetes "+plan.From.String())
	}
	for _, lane := range plan.Operators {
		if lane.From == "" {
			unstated = append(unstated, lane.Name)
			continue
		}
		running = append(running, lane.Name+" "+lane.From)
		for _, stage := range lane.Stages {
			if name := lane.Name + " " + stage.Version; stage.Support == nil && !slices.Contains(unranged, name) {
				unranged = append(unranged, name)
			}
		}
	}
	say := func(format string, names []string) {
		if len(names) > 0 {
			groups = append(groups, &upgradeGroup{Text: fmt.Sprintf(format, phrase.List(names))})
		}
	}
	say("Running now: %s.", running)
	say("Not planned, as nothing says which release runs: %s. Add --from NAME@VERSION.", unstated)
	say("The catalog has no support range for %s.", unranged)
	return groups
}

// stepGroup words one step, or a run of plain ones from the first to the last.
func stepGroup(first, last finding.PlanStep) *upgradeGroup {
	g := &upgradeGroup{Text: fmt.Sprintf("%s %s to %s", first.Moves, first.From, last.To)}
	switch {
	case first.Moves == finding.MovesKubernetes:
		g.Text = "Kubernetes" + strings.TrimPrefix(g.Text, first.Moves)
	case first.Before != 0:
		g.Text += ", before Kubernetes " + first.Before.String()
	}
	if first.To != last.To {
		g.Text += ", one release at a time"
	}
	for _, task := range first.Tasks {
		if task.Source != "" {
			task.Text += " See " + task.Source
		}
		g.Details = append(g.Details, "First: "+task.Text)
	}
	for _, when := range [][2]string{{finding.Before, "First"}, {finding.With, "With it"}, {finding.After, "Afterwards"}} {
		for _, edit := range first.Edits {
			if edit.When == when[0] {
				g.Details = append(g.Details, when[1]+": "+editWords(edit))
			}
		}
	}
	for _, lost := range first.LostValues {
		g.Details = append(g.Details, fmt.Sprintf("With it: the chart %s no longer reads %s (%s).", lost.Chart, lost.Path.Name(), place(lost.File, lost.Line)))
	}
	return g
}

func editWords(edit finding.PlanEdit) string {
	text := "edit " + phrase.Count(len(edit.Objects), edit.Kind+" object")
	if edit.ByHand {
		text += " by hand"
	}
	if edit.Change != "" {
		text += " (" + edit.Change + ")"
	}
	return text + "."
}
