package helm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// valuesSchema is a chart's values.schema.json. Helm's own validator would download what a schema refers to and read
// any file of the machine, so the schema is compiled here, with the same library.
type valuesSchema struct {
	compiled *jsonschema.Schema // nil if the chart has no schema that can be applied
	err      error
	remote   string // an address on the network that the schema refers to, and that allows anything here
	local    string // an address of another kind that it refers to

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

const schemaAddress = "file:///" + schemaFile

func (c *loadedChart) compileSchema() *valuesSchema {
	s := &valuesSchema{compiler: jsonschema.NewCompiler()}
	if c.chart.Schema == nil {
		return s
	}
	s.compiler.UseLoader(&schemaLoader{c, s})
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(c.chart.Schema))
	if err == nil {
		err = s.compiler.AddResource(schemaAddress, document)
	}
	if err == nil {
		s.compiled, err = s.compiler.Compile(schemaAddress)
	}
	if s.remote == "" { // Otherwise the error may be about a part of the remote schema.
		s.err = err
	}
	return s
}

// propertiesAt lists the properties that a part of the schema allows.
func (s *valuesSchema) propertiesAt(address string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	part, err := s.compiler.Compile(address)
	if err != nil {
		return nil
	}
	return slices.Sorted(maps.Keys(part.Properties))
}

// schemaLoader loads nothing from outside a chart.
type schemaLoader struct {
	chart  *loadedChart
	schema *valuesSchema
}

func (l *schemaLoader) Load(address string) (any, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("it is not an address")
	}
	parsed.User, parsed.RawQuery = nil, ""
	switch parsed.Scheme {
	case "urn": // Helm takes it for a schema that allows anything.
		return true, nil
	case "http", "https":
		if data, ok := l.chart.published(address); ok {
			return jsonschema.UnmarshalJSON(bytes.NewReader(data))
		}
		l.schema.remote = parsed.String()
		return true, nil
	}
	l.schema.local = parsed.String()
	return nil, fmt.Errorf("%s lies outside the chart", parsed)
}

// published finds a schema by its address among the files of a chart and of its subcharts. A chart whose schema has
// an $id is taken to be published at the directory of that address.
func (c *loadedChart) published(address string) ([]byte, bool) {
	var head struct {
		ID string `json:"$id"`
	}
	if json.Unmarshal(c.chart.Schema, &head) == nil && strings.Contains(head.ID, "/") {
		name, isBelow := strings.CutPrefix(address, head.ID[:strings.LastIndex(head.ID, "/")+1])
		if data, has := c.file(name); isBelow && has {
			return data, true
		}
	}
	for _, sub := range c.subcharts {
		if data, ok := sub.published(address); ok {
			return data, true
		}
	}
	return nil, false
}
