package refdoc

import (
	"encoding/json"

	"github.com/kubelore/kubelore/openapi"
)

// Subresource is one that a kind has.
type Subresource struct {
	Name  string `json:"name"`
	Facts []Fact `json:"facts,omitempty"` // for scale, the fields that it stands for
}

// addExtras puts on the page of a whole kind what was asked for beside its fields.
func (b *builder) addExtras() {
	p, data := b.page, b.Kind.Data()
	if !p.Whole {
		return
	}
	p.Example, p.Examples = b.Example, b.Examples
	if b.Columns {
		p.Columns = data.PrinterColumns()
	}
	for _, name := range data.Subresources {
		if b.Subresources {
			p.Subresources = append(p.Subresources, subresourceOf(name, data))
		}
	}
	claim := func(suffix string, shown bool) string {
		if !shown {
			return ""
		}
		return b.anchors.claim(p.Anchor + "--" + suffix)
	}
	p.ExampleAnchor, p.ColumnsAnchor = claim("example", p.Example != ""), claim("columns", len(p.Columns) > 0)
	p.SubresourcesAnchor = claim("subresources", len(p.Subresources) > 0)
}

func subresourceOf(name string, data *openapi.KindData) Subresource {
	s := Subresource{Name: name}
	var scale struct{ SpecReplicasPath, StatusReplicasPath, LabelSelectorPath string }
	if name != "scale" || json.Unmarshal([]byte(data.Scale), &scale) != nil {
		return s
	}
	for _, path := range [][2]string{
		{"Wanted replicas", scale.SpecReplicasPath}, {"Current replicas", scale.StatusReplicasPath}, {"Selector", scale.LabelSelectorPath},
	} {
		if path[1] != "" {
			s.Facts = append(s.Facts, Fact{Label: path[0], Values: path[1:]})
		}
	}
	return s
}
