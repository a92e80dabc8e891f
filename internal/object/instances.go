package object

import (
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Instance is an object as one rendering has it. The renderings of several environments may share the Object.
type Instance struct {
	*Object
	In *Rendering
}

// TreeBudget is how many bytes of text keep their trees in memory once they have been parsed for a whole run.
// Past it a tree is freed after use, and parsed again in the rare case that it is needed again.
const TreeBudget = 1 << 20

// Instances lists the objects that the deployment would send to a server, in the order of the input.
// That leaves out patches, and documents that are no objects or that only configure a tool.
func (d *Deployment) Instances() []Instance {
	d.parseFiles()
	var instances []Instance
	for _, r := range d.Renderings {
		if r.Role.Patch {
			continue
		}
		for o := range r.All() {
			if o.IsForServer(r.Role) {
				instances = append(instances, Instance{o, r})
			}
		}
	}
	return instances
}

// parseFiles parses, on all cores, the files that are applied as they stand.
func (d *Deployment) parseFiles() {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	size := 0
	for _, r := range d.Renderings {
		for _, file := range r.Files {
			size += len(file.Data)
			if file.IsParsed() {
				continue
			}
			keepsTrees := size <= TreeBudget
			group.Go(func() error {
				file.parseOnce(keepsTrees)
				return nil
			})
		}
	}
	_ = group.Wait() // What does not parse is an entry of its file.
}

// purpose is whom a document is meant for, which is kept when its tree is freed.
type purpose uint8

const (
	forServer       purpose = iota
	forServerIfSaid         // it looks like another program's settings, unless a user or a deployer has named its file
	notForServer
)

func purposeOf(e *manifest.Entry, file string) purpose {
	switch {
	case e.Class != manifest.Object || e.ForTool() != "":
		return notForServer
	case e.IsSettings(file):
		return forServerIfSaid
	}
	return forServer
}

// IsForServer reports whether the document is an object that would be sent to an API server.
func (o *Object) IsForServer(role Role) bool {
	return o.purpose == forServer || o.purpose == forServerIfSaid && !role.Walked
}
