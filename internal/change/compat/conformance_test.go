package compat_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/openapi"
)

// TestConformance sends every witness to a real server, once for the old CRD and once for the new.
func TestConformance(t *testing.T) {
	c := &conformance{server: testenv.Server(t, 34), groups: map[*openapi.Kind]string{}}
	t.Run("authored", func(t *testing.T) {
		var verdicts []diff.Verdict
		for _, fc := range fieldCases() {
			verdicts = append(verdicts, judge(t, parse(t, widget(fc.before)), parse(t, widget(fc.after)))...)
		}
		c.confirm(t, verdicts)
	})
	t.Run("public", func(t *testing.T) {
		var verdicts []diff.Verdict
		for _, pair := range slices.Sorted(maps.Keys(publicVerdicts(t))) {
			verdicts = append(verdicts, publicVerdicts(t)[pair]...)
		}
		c.confirm(t, verdicts)
	})
}

type conformance struct {
	server *apiserver.Server
	groups map[*openapi.Kind]string // each side is installed under a group of its own
}

func (c *conformance) confirm(t *testing.T, verdicts []diff.Verdict) {
	// A write to the status needs a stored object, which a dry run does not leave.
	verdicts = slices.DeleteFunc(verdicts, func(v diff.Verdict) bool {
		// What is lost in storage has a test of its own, and this server is older than the check of numbers' formats.
		return v.Witness == nil || strings.HasPrefix(v.Path, ".status") || v.Lost != nil || strings.Contains(v.Outcome, "can have no value")
	})
	for _, v := range verdicts {
		c.install(t, v.OldKind)
		c.install(t, v.NewKind)
	}
	for _, v := range verdicts {
		before, after := c.create(t, v.OldKind, v.Witness), c.create(t, v.NewKind, v.Witness)
		refused := after.Status == http.StatusBadRequest || after.Status == http.StatusUnprocessableEntity
		dropped := v.Keyword == "nullable" && strings.Count(string(after.Body), ":null") < strings.Count(string(before.Body), ":null")
		if before.Status != http.StatusCreated || !refused && !dropped {
			t.Errorf("%s %s: %s\n%.500s\nold: %d %.500s\nnew: %d %.500s", v.Kind, v.Path, v.Message, v.Witness, before.Status, before.Body, after.Status, after.Body)
		}
	}
	t.Logf("sent %d witnesses", len(verdicts))
	if len(verdicts) == 0 {
		t.Error("there were no witnesses to send")
	}
}

// install serves just that version, which may have been unserved or behind a conversion webhook.
func (c *conformance) install(t *testing.T, kind *openapi.Kind) {
	if c.groups[kind] != "" {
		return
	}
	group := fmt.Sprintf("side%d.example.com", len(c.groups))
	c.groups[kind] = group
	crd := decode(t, kind.CRD())
	spec := crd["spec"].(map[string]any)
	for _, version := range spec["versions"].([]any) {
		if version := version.(map[string]any); version["name"] == kind.Version() {
			version["served"], version["storage"], spec["versions"] = true, true, []any{version}
		}
	}
	delete(spec, "conversion")
	delete(crd, "status")
	spec["group"], spec["scope"], crd["metadata"] = group, "Cluster", map[string]any{"name": kind.Plural() + "." + group}
	if answer := c.post(t, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd); answer.Status != http.StatusCreated {
		t.Fatalf("installing %s from %s: %.800s", kind.Name(), kind.File(), answer.Body)
	}
}

func (c *conformance) create(t *testing.T, kind *openapi.Kind, witness json.RawMessage) apiserver.Response {
	object, apiVersion := decode(t, witness), c.groups[kind]+"/"+kind.Version()
	object["apiVersion"] = apiVersion
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		answer := c.post(t, "/apis/"+apiVersion+"/"+kind.Plural()+"?dryRun=All&fieldValidation=Strict", object)
		if answer.Status != http.StatusNotFound || time.Now().After(deadline) {
			return answer
		}
	}
}

func (c *conformance) post(t *testing.T, path string, object map[string]any) apiserver.Response {
	body, err := json.Marshal(object)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := c.server.Do(t.Context(), http.MethodPost, path, body)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}
