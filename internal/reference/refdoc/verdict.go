package refdoc

import (
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/openapi"
)

// Summarize gives a verdict on something new its type and its first sentence, or on a new rule its message.
// The lore is that of the new side, and before is the old side.
func (l Lore) Summarize(v *diff.Verdict, before *openapi.Document) {
	switch {
	case v.Type == diff.Rule && v.After != "":
		rule, _ := witness.NewRule(v.Change)
		v.Summary = rule.Message
	case v.Type != diff.Added:
	case len(v.Steps) > 1:
		v.FieldType = TypeInWords(v.Place().New)
		v.Summary = Summary(l.Field(v.Steps[len(v.Steps)-2].New, v.Place().Name).Text)
	case (&compat.Comparison{Before: before}).IsNew(v.NewKind):
		v.Summary = Summary(l.Type(v.NewKind.Schema()).Text)
	}
}
