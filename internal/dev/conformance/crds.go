package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// CRDCases are CRDs and admission policies, and custom resources of some of the CRDs.
type CRDCases struct {
	Definitions, Resources []Record

	used []json.RawMessage // the CRDs of the resources
}

// crdDocument is the short form in which the fixtures give them.
type crdDocument struct {
	Name   string
	Fields json.RawMessage // the properties of spec

	Values, Schemas, Roots []json.RawMessage
	Rules, Policies        []string
	Costs                  []struct {
		Rule  string
		Times []int // the lengths of a list on whose items the rule is, by which its cost is multiplied
	}
}

// ReadCRDCases reads files like those in testdata/conformance/crds.
func ReadCRDCases(paths ...string) (*CRDCases, error) {
	cases := &CRDCases{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for chunk := range tree.Chunks(data) {
			var doc crdDocument
			if err := yaml.UnmarshalStrict(chunk.Text, &doc); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			cases.add(doc)
		}
	}
	return cases, nil
}

func (c *CRDCases) add(doc crdDocument) {
	record := func(what any, object []byte) Record {
		return Record{Edit: fmt.Sprintf("%s: %s", doc.Name, what), Object: object, Verdicts: map[finding.Release]Answer{}}
	}
	group := fmt.Sprintf("g%d.example.com", len(c.Definitions))
	define := func(what any, root string) {
		c.Definitions = append(c.Definitions, record(what, fmt.Appendf(nil, crdTemplate, group, root)))
	}
	withSpec := func(schema any) string { return fmt.Sprintf(`{"type":"object","properties":{"spec":%s}}`, schema) }
	withRule := func(rule string) string {
		return fmt.Sprintf(`{"type":"object","properties":%s,"x-kubernetes-validations":[{"rule":%q}]}`, doc.Fields, rule)
	}
	if len(doc.Values) > 0 {
		define("the CRD", withSpec(fmt.Sprintf(`{"type":"object","properties":%s}`, doc.Fields)))
		c.used = append(c.used, c.Definitions[len(c.Definitions)-1].Object)
		for _, value := range doc.Values {
			c.Resources = append(c.Resources, record(readable(value), fmt.Appendf(nil, resourceTemplate, group, value)))
		}
		return
	}
	for _, root := range doc.Roots {
		define(readable(root), string(root))
	}
	for _, schema := range doc.Schemas {
		define(readable(schema), withSpec(schema))
	}
	for _, rule := range doc.Rules {
		define(rule, withSpec(withRule(rule)))
	}
	for _, expression := range doc.Policies {
		c.Definitions = append(c.Definitions, record(expression, fmt.Appendf(nil, policyTemplate, expression)))
	}
	for _, cost := range doc.Costs {
		for _, times := range cost.Times {
			list := fmt.Sprintf(`{"type":"array","maxItems":%d,"items":%s}`, times, withRule(cost.Rule))
			define(fmt.Sprintf("%d times %s", times, cost.Rule), withSpec(list))
		}
	}
}

// readable is JSON without the escapes that are meant for HTML.
func readable(data []byte) []byte {
	docs, err := tree.ParseAll(data)
	if err != nil {
		return data
	}
	return docs[0].Root.JSON()
}

const (
	crdTemplate = `{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{"name":"cases.%[1]s"},` +
		`"spec":{"group":%[1]q,"scope":"Namespaced","names":{"plural":"cases","kind":"Case"},` +
		`"versions":[{"name":"v1","served":true,"storage":true,"schema":{"openAPIV3Schema":%s}}]}}`
	policyTemplate = `{"apiVersion":"admissionregistration.k8s.io/v1","kind":"ValidatingAdmissionPolicy","metadata":{"name":"a"},` +
		`"spec":{"matchConstraints":{"resourceRules":[{"apiGroups":[""],"apiVersions":["v1"],"operations":["CREATE"],"resources":["pods"]}]},` +
		`"variables":[{"name":"words","expression":"['a']"},{"name":"own","expression":%q}],"validations":[{"expression":"variables.own"}]}}`
	resourceTemplate = `{"apiVersion":"%s/v1","kind":"Case","metadata":{"name":"a"},"spec":%s}`
)

// CRDs are those that the resources need.
func (c *CRDCases) CRDs() (*openapi.Document, error) {
	var docs []*openapi.Document
	for _, crd := range c.used {
		doc, err := openapi.Parse("the fixture", crd)
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return openapi.Merge(docs...), nil
}

// Ask fills in a server's verdicts. A resource gets none from a server that refuses its CRD.
func (c *CRDCases) Ask(ctx context.Context, server *apiserver.Server) error {
	crds, err := c.CRDs()
	if err != nil {
		return err
	}
	asker, err := NewAsker(ctx, server, crds)
	if err != nil {
		return err
	}
	if err := asker.AskAll(ctx, c.Definitions); err != nil {
		return err
	}
	for _, crd := range c.used {
		if err := Install(ctx, server, crd); err != nil {
			return err
		}
	}
	if err := asker.AskAll(ctx, c.Resources); err != nil {
		return err
	}
	for _, r := range c.Resources {
		switch answer := r.Verdicts[server.Release]; {
		case answer.Verdict == "unserved":
			delete(r.Verdicts, server.Release)
		case len(answer.Dropped) > 0: // Before strict validation, a server prunes in silence.
			r.Verdicts[server.Release] = Answer{Verdict: "rejected", Message: fmt.Sprint("pruned ", answer.Dropped)}
		}
	}
	return nil
}

// Install creates a CRD and waits until it is served. It does nothing if the server refuses it.
func Install(ctx context.Context, server *apiserver.Server, crd []byte) error {
	doc, err := openapi.Parse("the CRD", crd)
	if err != nil {
		return err
	}
	response, err := server.Do(ctx, http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?fieldValidation=Strict", crd)
	if err != nil || response.Status != http.StatusCreated {
		return err
	}
	for kind := range doc.Kinds() {
		for try := 0; response.Status != http.StatusOK; try++ {
			time.Sleep(100 * time.Millisecond)
			response, err = server.Do(ctx, http.MethodGet, "/apis/"+kind.APIVersion()+"/"+kind.Plural(), nil)
			if err != nil || try > 600 {
				return fmt.Errorf("%s was not established: %w %s", kind.Name(), err, response.Body)
			}
		}
	}
	return nil
}
