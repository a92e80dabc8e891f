package tree

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// size is what a value expands to. It stops growing just past the limits.
type size struct {
	nodes, bytes int
	circular     bool
}

func (s size) plus(other size) size {
	return size{
		min(s.nodes+other.nodes, MaxAliasNodes+1),
		min(s.bytes+other.bytes, MaxAliasBytes+1), s.circular || other.circular,
	}
}

// spend charges an alias to the document's budget before any of it is expanded.
func (c *converter) spend(alias *yaml.Node) *Error {
	if c.sizes == nil {
		c.sizes = map[*yaml.Node]size{}
	}
	var limit string
	c.spent = c.spent.plus(c.measure(alias.Alias))
	switch {
	case c.spent.circular:
		return c.fail(alias, "an alias refers to a value that contains it")
	case c.spent.nodes > MaxAliasNodes:
		limit = fmt.Sprintf("%d values", MaxAliasNodes)
	case c.spent.bytes > MaxAliasBytes:
		limit = fmt.Sprintf("%d MiB", MaxAliasBytes>>20)
	default:
		return nil
	}
	err := c.fail(alias, "aliases expand to more than the limit of "+limit)
	err.Limit = true
	return err
}

func (c *converter) measure(y *yaml.Node) size {
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if y.Anchor != "" {
		if known, ok := c.sizes[y]; ok {
			return known
		}
		c.sizes[y] = size{circular: true} // For whatever reaches it again from within.
	}
	total := size{nodes: len(y.Content), bytes: len(y.Value)}
	for _, child := range y.Content {
		total = total.plus(c.measure(child))
	}
	if y.Anchor != "" {
		c.sizes[y] = total
	}
	return total
}
