package site

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strings"
)

// historyLine is one release that changed a kind, or a run of those that did not.
type historyLine struct {
	Label, Through string
	Anchor, Gist   string
	Compared       string // the API versions whose fields the lists are of, if they are not the page's
	Tally          tally
	Lists          []changeList
	Compare        string // the address of the comparison with the release before
}

type changeList struct {
	changeSort
	Changes []change
	More    int
}

// maxHistoryRows keeps a page quick to load. Beyond it the longest lists are cut, and lead to the comparison.
const maxHistoryRows = 3000

// historyLines has the newest first.
func (w *familyWriter) historyLines(k *kind) (lines []historyLine) {
	labels := w.labels
	for at := len(labels) - 1; at > 0; at-- {
		switch last := len(lines) - 1; {
		case len(w.versionsIn(at))+len(w.versionsIn(at-1)) == 0:
		case w.past.changedIn(at):
			lines = append(lines, w.historyLine(k, at))
		case last >= 0 && lines[last].Lists == nil && lines[last].Through == "":
			lines[last].Label, lines[last].Through = labels[at], lines[last].Label
		case last >= 0 && lines[last].Lists == nil:
			lines[last].Label = labels[at]
		default:
			lines = append(lines, historyLine{Label: labels[at]})
		}
	}
	for most, rows := maxHistoryRows, math.MaxInt; rows > maxHistoryRows && most >= 10; most = most * 3 / 4 {
		rows = 0
		for _, line := range lines {
			for i := range line.Lists {
				list := &line.Lists[i]
				list.More += max(len(list.Changes)-most, 0)
				list.Changes = list.Changes[:min(len(list.Changes), most)]
				rows += len(list.Changes)
			}
		}
	}
	return lines
}

func (w *familyWriter) historyLine(k *kind, at int) historyLine {
	r := &w.past.releases[at]
	line := historyLine{
		Label: w.labels[at], Anchor: releaseAnchor(w.labels[at]), Tally: r.tally(), Gist: gist(r.listed, len(w.versionsIn(at)) > 0 && len(w.versionsIn(at-1)) > 0),
		Compare: "?" + url.Values{"release": {w.labels[at]}, "from": {w.labels[at-1]}}.Encode() + "#_compare",
	}
	if i := slices.IndexFunc(r.listed, func(c change) bool { return c.Detail.IsField }); i >= 0 {
		switch from, to := r.listed[i].old.Version(), r.listed[i].new.Version(); {
		case from != to:
			line.Compared = "from " + from + " to " + to
		case to != k.Version():
			line.Compared = "in " + to
		}
	}
	lists := make([]changeList, len(sorts))
	for i, sort := range sorts {
		lists[i].changeSort = sort
	}
	for _, c := range r.listed {
		lists[c.Detail.Sort].Changes = append(lists[c.Detail.Sort].Changes, c)
	}
	lists = append(lists,
		changeList{changeSort: changeSort{sorts[reworded].ID, sorts[reworded].Sign, "Reworded beneath those"}, Changes: slices.Clone(r.folded)},
		changeList{changeSort: changeSort{Title: "In other API versions"}, Changes: slices.Clone(r.others)})
	line.Lists = slices.DeleteFunc(lists, func(list changeList) bool { return len(list.Changes) == 0 })
	for _, list := range line.Lists {
		slices.SortStableFunc(list.Changes, func(a, b change) int { return compareImpacts(a.Detail.Impact, b.Detail.Impact) })
		for i := range list.Changes {
			list.Changes[i].Link = w.fieldLink(k, list.Changes[i], at)
		}
	}
	return line
}

// fieldLink leads from a kind's page, or from any other page if that is nil, to the field of a change in a release that has it.
func (w *familyWriter) fieldLink(from *kind, c change, at int) string {
	own := c.new
	if c.Detail.Sort == removed || own == nil {
		own, at = c.old, at-1
	}
	to := w.kinds[slices.IndexFunc(w.kinds, func(k *kind) bool { return k.Version() == own.Version() })]
	page, anchor, query := to.link(), anchorOf(c.Path), url.Values{"release": {w.labels[at]}}
	if to == from {
		page = ""
	}
	switch isInTree := w.anchors[to][anchor]; { // A page comes with the tree of one release.
	case len(c.Path) == 0 && to == from:
		return ""
	case len(c.Path) == 0:
		return page + "?" + query.Encode()
	case isInTree && to == from:
		return "#" + anchor
	case isInTree:
		return page + "?" + query.Encode() + "#" + anchor
	}
	query.Set("field", anchor)
	return page + "?" + query.Encode()
}

// gist names the fields and API versions that came and went, for a line that is closed.
func gist(changes []change, kindStays bool) string {
	var parts []string
	for sort, verb := range [...]string{added: "adds ", removed: "removes "} {
		var names []string
		for _, c := range changes {
			name := c.Name()
			if len(c.Path) == 0 && kindStays {
				name = cmp.Or(c.new, c.old).Version()
			} else if len(c.Path) == 0 {
				name = "the kind"
			}
			if c.Detail.Sort == sort && len(names) < 12 && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if names != nil {
			parts = append(parts, verb+strings.Join(names, ", "))
		}
	}
	return strings.Join(parts, "; ")
}
