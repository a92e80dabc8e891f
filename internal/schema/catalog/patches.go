package catalog

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// patchChange is a gate whose default changed in a patch release. The other tables have it as the newest patch does.
type patchChange struct {
	gate    string
	release finding.Release
	patch   int
	wasOn   bool
}

func (c *Catalog) readPatchChange(row []string) error {
	release, err := finding.ParseRelease(row[1])
	if err != nil {
		return err
	}
	patch, err := strconv.Atoi(strings.TrimPrefix(row[1], release.String()+"."))
	c.patchChanges = append(c.patchChanges, patchChange{row[0], release, patch, row[2] == "on"})
	return err
}

// asPatched is a gate's default where Patches names one from before it changed.
func (c *Cluster) asPatched(name string, on finding.Releases) finding.Releases {
	for _, change := range c.Catalog.patchChanges {
		if patch, named := c.Patches[change.release]; named && change.gate == name && patch < change.patch {
			on &^= change.release.Set()
			if change.wasOn {
				on |= change.release.Set()
			}
		}
	}
	return on
}

// PatchNote says that a gate, of some joined by commas, is not the same in all the patches of one of the releases.
func (c *Cluster) PatchNote(gates string, in finding.Releases) string {
	for _, change := range c.Catalog.patchChanges {
		_, isSet := c.gateFlags[change.gate]
		if isSet || !in.Has(change.release) || !strings.Contains(","+gates+",", ","+change.gate+",") {
			continue
		}
		note := fmt.Sprintf("The gate's default changed in %s.%d.", change.release, change.patch)
		if _, named := c.Patches[change.release]; !named {
			note += fmt.Sprintf(" This goes by the newest patch; for an earlier one, name it, like %s.%d.", change.release, change.patch-1)
		}
		return note
	}
	return ""
}
