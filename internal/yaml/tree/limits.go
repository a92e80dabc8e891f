package tree

import (
	"bytes"

	"go.yaml.in/yaml/v3"
)

// CheckAliases holds a text that another program is to read to the limits on aliases. Unlike Parse it goes on past
// whatever else is wrong, as that program might. With embedded, it also looks into strings, which may be YAML themselves.
func CheckAliases(data []byte, embedded bool) *Error {
	if !bytes.ContainsAny(data, `&\`) { // An escape may hide an anchor in a string.
		return nil
	}
	// Programs differ in where they cut a stream, and so in what an alias can reach.
	err := checkAliases(Chunk{Text: data, Line: 1}, embedded)
	for chunk := range Chunks(data) {
		if err == nil && len(chunk.Text) < len(data) {
			err = checkAliases(chunk, embedded)
		}
	}
	return err
}

func checkAliases(chunk Chunk, embedded bool) *Error {
	decoder := yaml.NewDecoder(bytes.NewReader(chunk.Text))
	for doc := new(yaml.Node); decoder.Decode(doc) == nil; doc = new(yaml.Node) {
		c := converter{lineShift: chunk.Line - 1}
		if err := c.spendAll(doc.Content[0], embedded, true); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) spendAll(y *yaml.Node, embedded, top bool) *Error {
	if y.Kind == yaml.AliasNode {
		return c.spend(y)
	}
	if y.Kind == yaml.ScalarNode && embedded && !top {
		if inner := CheckAliases([]byte(y.Value), true); inner != nil {
			err := c.fail(y, inner.Cause)
			err.Limit = inner.Limit
			return err
		}
	}
	for _, child := range y.Content {
		if err := c.spendAll(child, embedded, false); err != nil {
			return err
		}
	}
	return nil
}
