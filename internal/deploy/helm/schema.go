package helm

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/internal/files"
)

// valuesSchema is a chart's values.schema.json. Helm's own validator would download what a schema refers to and read
// any file of the machine, so the schema is compiled here, with the same library and a loader that does neither.
type valuesSchema struct {
	compiled *jsonschema.Schema // nil if it cannot be applied
	err      error              // why it is broken
	remote   []string           // the addresses on the network that it refers to; those references are left out
	local    string             // an address of another kind that it refers to

	charts []*loadedChart // whose files it may refer to

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

const schemaAddress = "file:///" + schemaFile

// schemaOf compiles the schema of a part once for all the Helm releases that have the same parts.
func (r *renderer) schemaOf(p *part) *valuesSchema {
	type key struct {
		chart *loadedChart
		parts string
	}
	s, parts := &valuesSchema{}, ""
	for _, other := range r.parts {
		s.charts, parts = append(s.charts, other.loadedChart), parts+other.dir+"\x00"
	}
	return files.Derive(r.options.Files.FS, key{p.loadedChart, parts}, func() *valuesSchema {
		const mostRemote = 50
		for known := -1; known < len(s.remote) && known < mostRemote; { // Each attempt ends at the first remote address.
			known = len(s.remote)
			s.compiled, s.err = s.compile(p.chart.Schema)
		}
		if len(s.remote) > 0 {
			s.err = nil
		}
		return s
	})
}

func (s *valuesSchema) compile(data []byte) (*jsonschema.Schema, error) {
	s.compiler = jsonschema.NewCompiler()
	s.compiler.UseLoader(s)
	document, err := s.parse(data)
	if err == nil {
		err = s.compiler.AddResource(schemaAddress, document)
	}
	if err != nil {
		return nil, err
	}
	return s.compiler.Compile(schemaAddress)
}

func (s *valuesSchema) parse(data []byte) (any, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if len(s.remote) > 0 {
		s.dropRemoteReferences(document)
	}
	return document, err
}

func (s *valuesSchema) dropRemoteReferences(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			s.dropRemoteReferences(item)
		}
	case map[string]any:
		for key, entry := range value {
			reference, _ := entry.(string)
			document, _, _ := strings.Cut(strings.TrimLeft(reference, "./"), "#")
			isRemote := func(address string) bool { return address == document || strings.HasSuffix(address, "/"+document) }
			if (key == "$ref" || key == "$schema") && document != "" && slices.ContainsFunc(s.remote, isRemote) {
				delete(value, key)
			}
			s.dropRemoteReferences(entry)
		}
	}
}

// Load gives the compiler only what is in the chart or in its subcharts.
func (s *valuesSchema) Load(address string) (any, error) {
	switch scheme, _, _ := strings.Cut(strings.ToLower(address), ":"); scheme {
	case "urn": // Helm takes it for a schema that allows anything.
		return true, nil
	case "http", "https":
		for _, c := range s.charts {
			if data, ok := c.published(address); ok {
				return s.parse(data)
			}
		}
		if !slices.Contains(s.remote, address) {
			s.remote = append(s.remote, address)
		}
	default:
		s.local = withoutCredentials(address)
	}
	return nil, errors.New("it lies outside the chart")
}

func withoutCredentials(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an address that is not valid"
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}

// published finds a file of a chart by its address. A chart whose schema has an $id is taken to be published at the
// directory of that address, as a library chart is whose schema other charts refer to.
func (c *loadedChart) published(address string) ([]byte, bool) {
	var head struct {
		ID string `json:"$id"`
	}
	if json.Unmarshal(c.chart.Schema, &head) != nil || head.ID == "" {
		return nil, false
	}
	name, isBelow := strings.CutPrefix(address, head.ID[:strings.LastIndex(head.ID, "/")+1])
	data, has := c.file(name)
	return data, isBelow && has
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
