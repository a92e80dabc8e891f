package conformance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Asker sends objects to a server as dry-run creates.
type Asker struct {
	server *apiserver.Server
	schema *openapi.Document // the server's own, with which kubectl refused unknown fields before 1.25
	crds   *openapi.Document
}

// NewAsker returns an Asker. The CRDs, if any, must be installed on the server.
func NewAsker(ctx context.Context, server *apiserver.Server, crds *openapi.Document) (*Asker, error) {
	a := &Asker{server: server, crds: crds}
	if server.Release >= 25 {
		return a, nil
	}
	response, err := server.Do(ctx, http.MethodGet, "/openapi/v2", nil)
	if err != nil {
		return nil, err
	}
	a.schema, err = openapi.Parse("/openapi/v2", response.Body)
	return a, err
}

// AskAll fills in this server's verdicts. A refusal that depends on the cluster, not the object, gives none.
func (a *Asker) AskAll(ctx context.Context, records []Record) error {
	const parallel = 4
	errs := make([]error, parallel)
	var group sync.WaitGroup
	for worker := range parallel {
		group.Go(func() {
			for i := worker; i < len(records) && errs[worker] == nil; i += parallel {
				var answer Answer
				answer, errs[worker] = a.ask(ctx, records[i].Object)
				if answer.Verdict != "" {
					records[i].Verdicts[a.server.Release] = answer
				}
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}

func (a *Asker) ask(ctx context.Context, object []byte) (Answer, error) {
	docs, err := tree.ParseAll(object)
	if err != nil {
		return Answer{}, err
	}
	sent := docs[0].Root
	response, err := a.server.Do(ctx, http.MethodPost, a.collection(sent)+"?dryRun=All&fieldValidation=Strict", object)
	if err != nil {
		// Some old servers panic on odd input and close the connection. One that is really gone fails here too.
		_, err = a.server.Do(ctx, http.MethodGet, "/readyz", nil)
		return Answer{}, err
	}
	var status struct{ Message string }
	_ = json.Unmarshal(response.Body, &status) // A 404 may be plain text.
	switch code := response.Status; {
	case code == http.StatusNotFound && !strings.Contains(status.Message, "namespaces"):
		return Answer{Verdict: "unserved"}, nil
	case code == http.StatusCreated:
		return a.accepted(sent, response)
	case (code == http.StatusBadRequest || code == http.StatusUnprocessableEntity) && !dependsOnCluster(status.Message):
		return Answer{Verdict: "rejected", Message: status.Message}, nil
	}
	return Answer{}, nil
}

// dependsOnCluster picks the refusals about address and port ranges, the cluster's IP families, a
// namespace's labels, and the service account that a default cluster's admission would have filled in.
func dependsOnCluster(message string) bool {
	return slices.ContainsFunc([]string{
		"valid range", "allocate", "not configured", "current range", "IPv6 is", "containing namespace", "serviceAccountName is not set",
	}, func(words string) bool {
		return strings.Contains(strings.ReplaceAll(message, "allocateLoadBalancer", ""), words)
	})
}

func (a *Asker) collection(object *tree.Node) string {
	apiVersion, kind := object.Get("apiVersion").Str(), object.Get("kind").Str()
	plural, namespaced := "unknown", false
	if api := catalog.Embedded().API(apiVersion, kind); api != nil {
		plural, namespaced = api.Plural, api.Namespaced
	} else if a.crds != nil && a.crds.Kind(apiVersion, kind) != nil {
		plural, namespaced = a.crds.Kind(apiVersion, kind).Plural(), a.crds.Kind(apiVersion, kind).Scope() == "Namespaced"
	}
	path := "/apis/" + apiVersion
	if apiVersion == "v1" {
		path = "/api/v1"
	}
	if namespaced {
		path += "/namespaces/" + url.PathEscape(cmp.Or(object.At("metadata", "namespace").Str(), "default"))
	}
	return path + "/" + plural
}

func (a *Asker) accepted(sent *tree.Node, response apiserver.Response) (Answer, error) {
	if a.schema != nil {
		if kind := a.schema.Kind(sent.Get("apiVersion").Str(), sent.Get("kind").Str()); kind != nil {
			if unknown := unknownField(sent, kind.Schema()); unknown != nil {
				return Answer{Verdict: "rejected", Message: "kubectl refuses the unknown field " + unknown.PathFrom(sent).Plain()}, nil
			}
		}
	}
	stored, err := tree.ParseAll(response.Body)
	if err != nil {
		return Answer{}, fmt.Errorf("the server's answer: %w", err)
	}
	answer := Answer{Verdict: "accepted", Warnings: response.Warnings}
	for i := range sent.Items {
		// The server rewrites these itself.
		if entry := &sent.Items[i]; !slices.Contains([]string{"metadata", "status", "stringData"}, entry.Key) && !stored[0].Root.Get("code").Is(tree.Int) {
			answer.Dropped = dropped(answer.Dropped, entry, stored[0].Root.Get(entry.Key), sent)
		}
	}
	return answer, nil
}

func unknownField(n *tree.Node, schema *openapi.Schema) *tree.Node {
	for i := range n.Items {
		child := cmp.Or(schema.Items(), schema.Values())
		if n.Kind == tree.Map && schema.NumProperties() > 0 {
			if child = schema.Property(n.Items[i].Key); child == nil {
				return &n.Items[i]
			}
		}
		if child != nil {
			if unknown := unknownField(&n.Items[i], child); unknown != nil {
				return unknown
			}
		}
	}
	return nil
}

// dropped adds the paths of what was sent, says something, and did not come back.
func dropped(paths []string, sent, stored, root *tree.Node) []string {
	if stored == nil || stored.Kind == tree.Null {
		if saysSomething(sent) {
			paths = append(paths, sent.PathFrom(root).Plain())
		}
		return paths
	}
	for i := range sent.Items {
		item := &sent.Items[i]
		kept := stored.Get(item.Key)
		if i < len(stored.List()) {
			kept = &stored.Items[i]
		}
		// A server may reorder a list, or remove its repeats.
		if !slices.ContainsFunc(stored.List(), func(other tree.Node) bool { return dropped(nil, item, &other, root) == nil }) {
			paths = dropped(paths, item, kept, root)
		}
	}
	return paths
}

func saysSomething(n *tree.Node) bool {
	return n.True() || n.Float() != 0 || n.Str() != "" || slices.ContainsFunc(n.Items, func(item tree.Node) bool { return saysSomething(&item) })
}
