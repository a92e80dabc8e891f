package prose_test

import (
	"testing"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

func TestLinkedWordingCoversTheLatestRelease(t *testing.T) {
	doc, err := catalog.Document(catalog.Latest())
	if err != nil {
		t.Fatal(err)
	}
	described, found := 0, 0
	for _, name := range doc.DefinitionNames() {
		definition := doc.Definition(name)
		for property, s := range definition.Properties() {
			if s.DescriptionDigest() == 0 {
				continue
			}
			text := prose.Book(nil).Field(definition, property)
			described++
			if text.Text != "" {
				found++
				if exact := openapi.Digest(text.Text) == s.DescriptionDigest(); exact != (text.From == 0) {
					t.Errorf("%s.%s: exact is %v, but it is labelled %d", name, property, exact, text.From)
				}
			}
		}
	}
	t.Logf("%d of %d fields", found, described)
	if found*100 < described*95 {
		t.Errorf("only %d of %d fields have text", found, described)
	}
}

func TestPulledWordingComesFirst(t *testing.T) {
	book, err := prose.ReadBook([]byte(`{"definitions": {"io.k8s.api.batch.v1.Job": {"properties": {"spec": {"description": "Ours."}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	doc, _ := catalog.Document(20)
	if got := book.Field(doc.Kind("batch/v1", "Job").Schema(), "spec"); got != (prose.Text{Text: "Ours."}) {
		t.Errorf("got %+v", got)
	}
}
