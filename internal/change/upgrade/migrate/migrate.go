// Package migrate drafts the form that an object needs for a later release, keeping what it does.
// Where only a person can know the right form, it leaves the object alone and says what to decide.
package migrate

import (
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// Options describe the upgrade, and what a check said of the object.
type Options struct {
	From, To finding.Release

	// Partial says that the object is a patch: what it does not mention is not a default.
	Partial bool

	// Rules are the IDs of the findings on the object. What was not reported is not changed.
	Rules []string
}

// Outcome is what can be done for one object.
type Outcome struct {
	Draft      *edit.Draft // nil if nothing
	APIVersion string
	Changes    []string
	Decisions  []string
	Source     string // the address of the guide that an operator's project has for the change, or ""

	// Beyond what a check can tell, the new form takes effect only in Works, and the old only in Worked.
	Works, Worked finding.Releases
}

// migration is one attempt at an object.
type migration struct {
	Options
	Outcome
	root     *edit.Value
	old, new *catalog.API
	obstacle string // why the step under way cannot be made
}

// step is a change that is made whole or not at all.
type step struct {
	run      func(*migration)
	required bool // without it, the object is left as it is
}

// Object drafts every change that the upgrade calls for.
func Object(item *edit.Item, options Options) Outcome {
	api := catalog.Embedded().API(item.APIVersion, item.Kind)
	if api == nil {
		return Outcome{}
	}
	steps := apiSteps(api, options)
	// A check sees nothing of an object in the releases that lack its API.
	moves := len(steps) > 0
	for _, fix := range fieldFixes() {
		if options.To >= max(fix.deprecated, fix.works) &&
			(moves || fix.rule == "" || slices.Contains(options.Rules, fix.rule)) {
			steps = append(steps, step{run: fix.run})
		}
	}
	var decisions []string
	for {
		m := migration{Options: options, old: api, new: api}
		m.Outcome = Outcome{
			Draft: item.Draft(), APIVersion: api.APIVersion, Works: catalog.From(0), Worked: catalog.From(0),
		}
		m.root = m.Draft.Root
		failed := slices.IndexFunc(steps, m.fails)
		if failed < 0 {
			m.Decisions = slices.Compact(append(decisions, m.Decisions...))
			if len(m.Changes) == 0 {
				m.Draft = nil
			}
			return m.Outcome
		}
		decisions = append(decisions, m.obstacle)
		if steps[failed].required {
			return Outcome{Decisions: decisions}
		}
		steps = slices.Delete(steps, failed, failed+1)
	}
}

// Whole drafts all that could be changed in a complete object, whatever was reported of it, or returns nil.
func Whole(item *edit.Item, from, to finding.Release) *edit.Draft {
	rules := []string{"api-removed", "api-deprecated"}
	for _, fix := range fieldFixes() {
		rules = append(rules, fix.rule)
	}
	return Object(item, Options{From: from, To: to, Rules: rules}).Draft
}

func (m *migration) fails(s step) bool {
	s.run(m)
	if err := m.Draft.Err(); err != nil {
		m.stop("Edit it by hand: %v.", err)
	}
	return m.obstacle != ""
}

// did records a change.
func (m *migration) did(format string, args ...any) { m.Changes = appendNew(m.Changes, format, args) }

// leave records something that stays as it is, beside changes that can still be made.
func (m *migration) leave(format string, args ...any) {
	m.Decisions = appendNew(m.Decisions, format, args)
}

func appendNew(lines []string, format string, args []any) []string {
	if line := fmt.Sprintf(format, args...); !slices.Contains(lines, line) {
		return append(lines, line)
	}
	return lines
}

// stop gives up the step, saying what a person must decide.
func (m *migration) stop(format string, args ...any) {
	if m.obstacle == "" {
		m.obstacle = fmt.Sprintf(format, args...)
	}
}

// unset reports whether a server would apply its default to a field.
func (m *migration) unset(v *edit.Value) bool {
	return !m.Partial && (!v.Exists() || v.Equals(edit.String("")))
}

// keepDefault writes out what the old version assumed, before the key next if there is one.
func (m *migration) keepDefault(in *edit.Value, next, key string, value *edit.Value, shown string) {
	if in.Exists() && m.unset(in.Get(key)) {
		if in.Get(key).Exists() {
			in.Take(key)
		}
		in.PutBefore(next, key, value)
		m.did("write out the old default %s", shown)
	}
}

// rename reports a renamed field, if it is there.
func (m *migration) rename(in *edit.Value, key, to string) {
	if in.Get(key) != nil {
		in.Rename(key, to)
		m.did("%s becomes %s", key, to)
	}
}

// mapAt returns the map under a key, which it adds before the key next if need be.
func mapAt(in *edit.Value, next, key string) *edit.Value {
	if in.Get(key).Exists() {
		return in.Get(key)
	}
	return in.PutBefore(next, key, edit.Map())
}

// firstOf is the first entry of a map that has one of the keys, or "".
func firstOf(in *edit.Value, keys ...string) string {
	for _, entry := range in.Items() {
		if slices.Contains(keys, entry.Key()) {
			return entry.Key()
		}
	}
	return ""
}

// dropIfEmpty removes a map that a change has emptied.
func dropIfEmpty(in *edit.Value, key string) {
	if len(in.Get(key).Items()) == 0 {
		in.Take(key)
	}
}
