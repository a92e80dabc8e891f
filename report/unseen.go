package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// UnseenText writes the line of a summary on what was not read, if anything, for a format that has no place for it.
func UnseenText(w io.Writer, result *finding.Result) error {
	s := &sheet{}
	for _, line := range unseenLines(result) {
		s.linef("%s", line)
	}
	return s.flush(w)
}

// unseenLines is none, or one like "69 Helm releases were not rendered. Run kubelore fetch to render them."
func unseenLines(result *finding.Result) []string { return unseenSentence(result.Unseen) }

func unseenSentence(unseen []finding.Unseen) []string {
	if len(unseen) == 0 {
		return nil
	}
	var whats, flags tally
	for _, u := range unseen {
		whats.add(u.What)
		flags.add(u.Flag)
	}
	var parts []string
	for _, what := range whats.order {
		parts = append(parts, phrase.Count(whats.count[what], what))
	}
	verb, them := " were not ", "them"
	if len(unseen) == 1 {
		verb, them = " was not ", "it"
	}
	text := inWords(parts) + verb + unseenVerb(unseen)
	switch fetchable := flags.count["--fetch-remote"]; fetchable {
	case 0:
		return []string{text + "; --verbose says why."}
	case len(unseen):
		return []string{text + ". Run kubelore fetch to render " + them + "."}
	default:
		return []string{fmt.Sprintf("%s. Run kubelore fetch to render %d of them; --verbose lists all.", text, fetchable)}
	}
}

// unseenVerb tells what lies in a cluster, and so has no line, from what a repository deploys.
func unseenVerb(unseen []finding.Unseen) string {
	if slices.ContainsFunc(unseen, func(u finding.Unseen) bool { return u.Line == 0 && strings.Contains(u.File, ":") }) {
		return "read"
	}
	return "rendered"
}

// tally counts words, in the order in which they first come.
type tally struct {
	order []string
	count map[string]int
}

func (t *tally) add(word string) {
	if t.count == nil {
		t.count = map[string]int{}
	}
	if t.count[word] == 0 {
		t.order = append(t.order, word)
	}
	t.count[word]++
}

// inWords is like "a, b and c".
func inWords(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

func unseenName(u finding.Unseen) string { return strings.TrimSpace(u.What + " " + u.Name) }

// unseenReason names the flag that would help, unless the reason does.
func unseenReason(u finding.Unseen) string {
	if strings.Contains(u.Reason, u.Flag) {
		return u.Reason
	}
	return u.Reason + " (needs " + u.Flag + ")"
}
