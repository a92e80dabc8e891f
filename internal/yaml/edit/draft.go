package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Draft is an object that is being changed. Nothing happens to the file until the draft is applied.
type Draft struct {
	Root *Value
	item *Item
	err  error
}

// Draft starts from the object as it was read. The item must have parsed.
func (it *Item) Draft() *Draft {
	d := &Draft{item: it}
	d.Root = read(d, nil, it.Root)
	return d
}

// Err is why a change could not be made. A draft with an error cannot be applied.
func (d *Draft) Err() error { return d.err }

// Changed reports whether there is anything to apply.
func (d *Draft) Changed() bool { return d.Root.changed }

// JSON is the object as it would be.
func (d *Draft) JSON() []byte { return d.Root.JSON() }

func (v *Value) refuse(format string, args ...any) {
	for ; v != nil; v = v.parent {
		if v.draft != nil {
			if v.draft.err == nil {
				v.draft.err = fmt.Errorf(format, args...)
			}
			return
		}
	}
}

func (v *Value) path() string {
	var steps fieldpath.Path
	for ; v.parent != nil; v = v.parent {
		if v.parent.kind == tree.List {
			steps = append(steps, fieldpath.Index(slices.Index(v.parent.Items(), v)))
		} else {
			steps = append(steps, fieldpath.Key(v.key))
		}
	}
	if len(steps) == 0 {
		return "the object"
	}
	slices.Reverse(steps)
	return steps.Name()
}

// touch marks a value and all that holds it as changed, or refuses where other text shares it.
func (v *Value) touch() {
	if v.changed {
		return
	}
	v.changed = true
	if v.parent != nil {
		v.parent.touch()
	}
	if v.fresh {
		return
	}
	c := v.draft.item.chunk
	c.prepare()
	switch {
	case v.node.Style&tree.Aliased != 0:
		v.refuse("%s comes from an alias of line %d, so an edit would change that place too", v.path(), v.node.Line)
	case v.kind == tree.String && strings.Contains(v.text, "{{"):
		v.refuse("%s is filled in by a template", v.path())
	case v.kind < tree.List && v.slot == nil, v.kind >= tree.List && c.layoutOf(v.node) == nil:
		v.refuse("%s is written in a form of YAML that cannot be edited safely", v.path())
	case v.kind >= tree.List:
		v.arrange(c.layoutOf(v.node))
	}
	v.guardAnchor()
}

func (v *Value) guardAnchor() {
	if name := v.draft.item.chunk.anchorOf(v.node); name != "" {
		v.refuse("%s has the anchor &%s, so an edit would change its aliases too", v.path(), name)
	}
}

// arrange puts the children in the order of the text, with what is no child between them.
func (v *Value) arrange(l *layout) {
	byNode := map[*tree.Node]*Value{}
	var items []*Value
	for _, child := range v.children() {
		child.slot, byNode[child.node] = l.byNode[child.node], child
		if child.slot == nil {
			child.role, items = merged, append(items, child)
		}
	}
	for _, s := range l.slots {
		if s.node == nil {
			items = append(items, &Value{role: foreign, slot: s})
		} else {
			items = append(items, byNode[s.node])
		}
	}
	v.items = items
}

// claim readies an entry to be renamed or moved.
func (v *Value) claim(entry *Value) {
	v.touch()
	if entry.role == merged {
		v.refuse("%s comes from a merge of line %d, so an edit would change that place too",
			entry.path(), entry.node.Line)
	}
}
