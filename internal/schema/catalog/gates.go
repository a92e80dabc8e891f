package catalog

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// Gate is a feature gate across releases.
type Gate struct {
	On       finding.Releases // by default
	Settable finding.Releases // where a flag can change that
	Stages   []Variant
}

// addGate files a row under the gate alone, so that a correction overrides any stage.
func (c *Catalog) addGate(row []string) error {
	return c.gates.add([]string{row[0], "", row[2], row[1] + " " + row[3]})
}

// firstComplete is the first release for which the table lists every gate.
const firstComplete finding.Release = 17

// Gate looks a gate up. Where the table has no row, a gate is as it last was, so one that ended
// on is on for good. It is off before its first row, unless that row is as old as the table.
func (c *Catalog) Gate(name string) (Gate, bool) {
	variants := c.gates[key{name, ""}]
	if len(variants) == 0 {
		return Gate{}, false
	}
	var gate Gate
	var listed finding.Releases
	for _, v := range variants {
		listed |= v.In
	}
	state := ""
	if listed.Oldest() <= firstComplete {
		state = At(variants, listed.Oldest())
	}
	for r := range c.All.All() {
		if listed.Has(r) {
			state = At(variants, r)
		}
		stage, setting, _ := strings.Cut(state, " ")
		if setting == "on" {
			gate.On |= r.Set()
		}
		if r <= listed.Newest() && stage != "ga" {
			gate.Settable |= r.Set()
		}
		if listed.Oldest() <= r && r <= listed.Newest() {
			gate.Stages = set(gate.Stages, stage, r.Set())
		}
	}
	return gate, true
}

// GateNames lists every gate of every release, with those that are known only by a field or a value that needs them.
func (c *Catalog) GateNames() []string {
	var names []string
	for k := range c.gates {
		names = append(names, k.subject)
	}
	for _, needs := range []table{c.fieldGates, c.valueGates} {
		for _, variants := range needs {
			for _, v := range variants {
				names = append(names, strings.Split(v.Value, ",")...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
