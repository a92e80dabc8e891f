package related

import (
	"cmp"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Contradiction is between two objects. Facts have no places, so both are read again to point at them.
type Contradiction struct {
	Rule           *rule.Rule
	Subject, Other Party
	In             finding.Releases
	Help           string
	Suggestion     string

	opening, closing string // of the message, around the other's place
	about            about
	item             int    // the subject's reference, or the entry of its selector
	label            string // the other's
}

// Party is one of the two objects.
type Party struct {
	ID   int
	name Name
}

type about uint8

const (
	aboutIdentity about = iota
	aboutName
	aboutPart
	aboutLabel
)

// Message follows the name of the subject's field.
func (c *Contradiction) Message(otherPlace string) string {
	return c.opening + " (" + otherPlace + ")" + c.closing
}

// InSubject finds the place in the subject's tree. It is nil if the tree is no longer the one that was read.
func (c *Contradiction) InSubject(root *tree.Node) *tree.Node {
	switch at := placesIn(root, c.Subject.name); {
	case c.about == aboutIdentity:
		return root.At("metadata", "name")
	case c.about == aboutLabel && c.item < len(at.selector):
		return at.selector[c.item]
	case c.about == aboutName && c.item < len(at.references):
		return at.references[c.item][0]
	case c.about == aboutPart && c.item < len(at.references):
		return at.references[c.item][1]
	}
	return nil
}

// InOther finds the place in the other's tree.
func (c *Contradiction) InOther(root *tree.Node) *tree.Node {
	var n *tree.Node
	switch c.about {
	case aboutPart:
		n = placesIn(root, c.Other.name).offers
	case aboutLabel:
		n = placesIn(root, c.Other.name).labels.Get(c.label)
	}
	return cmp.Or(n, root.At("metadata", "name"), root)
}
