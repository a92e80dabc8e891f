// Package prose finds the wording for built-in kinds, of which the catalog keeps only digests.
package prose

import (
	"encoding/json"
	"errors"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// Release is the release of the linked k8s.io modules, whose wording stands in for any other's.
const Release finding.Release = 37

// Text is a description.
type Text struct {
	Text string
	// From is Release where the text is that release's and the schema's own differs. Otherwise it is 0.
	From finding.Release
}

// Book is one release's own wording, by definition. A nil Book works, with the linked wording alone.
type Book map[string]Page

// Page is the wording of one definition.
type Page struct {
	Description string
	Properties  map[string]struct{ Description string }
}

// ReadBook takes the descriptions from a Swagger 2 file, which is much quicker than reading all of it.
func ReadBook(swagger []byte) (Book, error) {
	var file struct{ Definitions Book }
	if err := json.Unmarshal(swagger, &file); err != nil {
		return nil, err
	}
	if len(file.Definitions) == 0 {
		return nil, errors.New("not a Swagger 2 file in JSON")
	}
	return file.Definitions, nil
}

// Field describes a property of parent. A schema that has its own text keeps it.
func (b Book) Field(parent *openapi.Schema, name string) Text {
	return b.describe(parent.Property(name), parent.Name(), name)
}

// Type describes a kind's root schema, or the definition that a field refers to.
func (b Book) Type(s *openapi.Schema) Text {
	if definition := s.Definition(); definition != nil {
		s = definition
	}
	return b.describe(s, s.Name(), "")
}

func (b Book) describe(s *openapi.Schema, definition, property string) Text {
	if s == nil || s.DescriptionDigest() == 0 {
		return Text{}
	}
	if s.Description() != "" {
		return Text{Text: s.Description()}
	}
	if own := b.Own(definition, property); own != "" {
		return Text{Text: own}
	}
	text := linked(definition, property)
	if text == "" || openapi.Digest(text) == s.DescriptionDigest() {
		return Text{Text: text}
	}
	return Text{text, Release}
}

// Own is the book's text for a property, or for the definition itself if property is "".
func (b Book) Own(definition, property string) string {
	if property == "" {
		return b[definition].Description
	}
	return b[definition].Properties[property].Description
}
