package plainschema

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Kind is a sort of problem. It says what Detail holds.
type Kind uint8

// The kinds.
const (
	Other     Kind = iota // what follows the field's name in a sentence
	Unknown               // a suggestion, or ""
	Missing               // the name of the field that Node lacks
	WrongType             // the types that would do
	NotInEnum             // the values that would do
)

// Problem is one fault. Its detail never quotes the object's values.
type Problem struct {
	Kind   Kind
	Node   *tree.Node
	Detail string
}

func (s *Schema) problems(found []Problem, object *tree.Node, fault *jsonschema.ValidationError) []Problem {
	n, schema, ok := s.locate(object, fault.InstanceLocation)
	if !ok {
		return found
	}
	switch k := fault.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range fault.Causes {
			found = s.problems(found, object, cause)
		}
	case *kind.AdditionalProperties:
		for _, name := range k.Properties {
			if entry := n.Get(name); entry != nil {
				found = append(found, Problem{Unknown, entry, suggest.Hint(name, propertyNames(schema))})
			}
		}
	case *kind.Required:
		for _, name := range k.Missing {
			found = append(found, Problem{Missing, n, name})
		}
	case *kind.Type:
		found = append(found, Problem{WrongType, n, tree.TypeWords(k.Want)})
	case *kind.Enum:
		found = append(found, Problem{NotInEnum, n, spell(k.Want)})
	default:
		found = append(found, Problem{Other, n, describe(fault.ErrorKind)})
	}
	return found
}

func describe(fault jsonschema.ErrorKind) string {
	number := func(r *big.Rat) string {
		f, _ := r.Float64()
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	switch k := fault.(type) {
	case *kind.Minimum:
		return "must be at least " + number(k.Want)
	case *kind.Maximum:
		return "must be at most " + number(k.Want)
	case *kind.ExclusiveMinimum:
		return "must be more than " + number(k.Want)
	case *kind.ExclusiveMaximum:
		return "must be less than " + number(k.Want)
	case *kind.MultipleOf:
		return "must be a multiple of " + number(k.Want)
	case *kind.MinLength:
		return fmt.Sprintf("must have a length of at least %d", k.Want)
	case *kind.MaxLength:
		return fmt.Sprintf("must have a length of at most %d", k.Want)
	case *kind.MinItems:
		return fmt.Sprintf("has too few items; the least is %d", k.Want)
	case *kind.MaxItems:
		return fmt.Sprintf("has too many items; the most is %d", k.Want)
	case *kind.Pattern:
		return "must match " + k.Want
	case *kind.Format:
		return "must have the format " + k.Want
	case *kind.Const:
		return "must be " + spell([]any{k.Want})
	case *kind.AnyOf:
		return "must have one of the forms that its schema allows"
	case *kind.OneOf:
		return "must have exactly one of the forms that its schema allows"
	}
	if keyword := strings.Join(fault.KeywordPath(), "/"); keyword != "" {
		return "does not satisfy " + keyword + " in its schema"
	}
	return "is not allowed by its schema"
}
