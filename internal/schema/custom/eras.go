package custom

import (
	"math"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	crdvalidation "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// formats says which of the later formats a release enforces.
type formats struct{ names, numbers bool }

var allFormats = formats{true, true}

func isNameFormat(format string) bool {
	format = strings.ReplaceAll(format, "-", "")
	return format == "k8sshortname" || format == "k8slongname"
}

// keep takes from one schema what the linked library would enforce, and the release does not.
func (f formats) keep(s *apiextensions.JSONSchemaProps) {
	if (!f.names && isNameFormat(s.Format)) || (!f.numbers && (s.Type == "integer" || s.Type == "number")) {
		s.Format = ""
	}
	if f.numbers || s.Type != "integer" {
		return
	}
	// A bound that is no integer was cut to one, and is now a fault of every value.
	if s.Maximum != nil {
		s.Maximum = new(math.Trunc(*s.Maximum))
	}
	if s.Minimum != nil {
		s.Minimum = new(math.Trunc(*s.Minimum))
		if *s.Minimum <= math.MinInt64 {
			s.Minimum = nil
		}
	}
}

// Ignoring is the releases that hold no value of a type to a format.
func Ignoring(kind, format string) finding.Releases {
	schema := &spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{kind}, Format: format}}
	switch {
	case len(validation.GetUnrecognizedFormats(schema, utilversion.MajorMinor(1, uint(since.NameFormats.First())))) > 0:
		return ^finding.Releases(0)
	case isNameFormat(format):
		return ^since.NameFormats.Releases()
	case kind == "integer" || kind == "number":
		return ^since.NumberFormats.Releases()
	}
	return 0
}

// Fits reports whether a number lies in the range of a type and a format, where that is enforced.
func Fits(number float64, kind, format string) bool {
	return Ignoring(kind, format).Has(since.NumberFormats.First()) ||
		validate.IsValueValidAgainstRange(number, kind, format, "", "") == nil
}

// rewrite calls edit on a schema and on all below it. A branch is what lies in an allOf, anyOf, oneOf or not.
func rewrite(root *apiextensions.JSONSchemaProps, edit func(s *apiextensions.JSONSchemaProps, inBranch bool)) {
	var walk func(s *apiextensions.JSONSchemaProps, inBranch bool)
	walk = func(s *apiextensions.JSONSchemaProps, inBranch bool) {
		if s == nil {
			return
		}
		edit(s, inBranch)
		for name, property := range s.Properties {
			walk(&property, inBranch)
			s.Properties[name] = property
		}
		if s.Items != nil {
			walk(s.Items.Schema, inBranch)
		}
		if s.AdditionalProperties != nil {
			walk(s.AdditionalProperties.Schema, inBranch)
		}
		for _, branches := range [][]apiextensions.JSONSchemaProps{s.AllOf, s.AnyOf, s.OneOf} {
			for i := range branches {
				walk(&branches[i], true)
			}
		}
		walk(s.Not, true)
	}
	walk(root, false)
}

func branchesOnFormat(root *apiextensions.JSONSchemaProps) bool {
	hasFormat := func(s *apiextensions.JSONSchemaProps) bool { return isNameFormat(s.Format) }
	return crdvalidation.SchemaHas(root, func(s *apiextensions.JSONSchemaProps) bool {
		return crdvalidation.SchemaHas(s.Not, hasFormat) || slices.ContainsFunc(s.OneOf, func(branch apiextensions.JSONSchemaProps) bool {
			return crdvalidation.SchemaHas(&branch, hasFormat)
		})
	})
}

func schemaValidators(root *apiextensions.JSONSchemaProps) map[formats]func() (validation.SchemaValidator, error) {
	validators := map[formats]func() (validation.SchemaValidator, error){}
	for _, enforced := range []formats{allFormats, {names: true}, {}} {
		validators[enforced] = sync.OnceValues(func() (validation.SchemaValidator, error) {
			schema := root
			if enforced != allFormats {
				schema = root.DeepCopy()
				rewrite(schema, func(s *apiextensions.JSONSchemaProps, _ bool) { enforced.keep(s) })
			}
			validator, _, err := validation.NewSchemaValidator(schema)
			return validator, err
		})
	}
	return validators
}

// inEras validates a decoded object as the newest release does, and again for older ones only if that could differ.
func (v *version) inEras(
	decoded Outcome, sent map[string]any, in finding.Releases, validate func(*Outcome, validation.SchemaValidator),
) (Outcome, error) {
	all := decoded
	all.Problems = nil
	run := func(enforced formats) (out Outcome, err error) {
		var schema validation.SchemaValidator
		if v.schemas != nil {
			schema, err = v.schemas[enforced]()
		}
		out = decoded
		out.Problems = slices.Clone(decoded.Problems)
		validate(&out, schema)
		all.RulesNotRun, all.RuleCost = max(all.RulesNotRun, out.RulesNotRun), max(all.RuleCost, out.RuleCost)
		return out, err
	}
	out, err := run(allFormats)
	for _, era := range since.Eras(in, since.NameFormats.Releases(), since.NumberFormats.Releases()) {
		enforced := formats{since.NameFormats.In(era.Newest()), since.NumberFormats.In(era.Newest())}
		if enforced != allFormats && (v.branches || slices.ContainsFunc(out.Problems, Problem.mayBeOfFormat)) {
			out, err = run(enforced)
		}
		if err != nil {
			return Outcome{}, err
		}
		all.join(out.Problems, era)
	}
	if old := in &^ since.NullsPruned.Releases(); old != 0 && v.prunes {
		all.join(v.nulls(sent), old)
	}
	all.sortProblems()
	return all, nil
}

// join adds problems that hold in some releases.
func (o *Outcome) join(problems []Problem, in finding.Releases) {
	if len(problems) == 0 {
		return
	}
	known := map[[2]string]int{}
	for i, p := range o.Problems {
		known[[2]string{p.Field, p.Error.Error()}] = i
	}
	for _, p := range problems {
		if i, ok := known[[2]string{p.Field, p.Error.Error()}]; ok {
			o.Problems[i].In |= in
		} else {
			p.In = in
			o.Problems = append(o.Problems, p)
		}
	}
}

// nulls finds those that the linked library drops or defaults.
func (v *version) nulls(sent map[string]any) (problems []Problem) {
	var walk func(value any, s *structuralschema.Structural, path *field.Path, isItem bool)
	walk = func(value any, s *structuralschema.Structural, path *field.Path, isItem bool) {
		switch value := value.(type) {
		case nil:
			if !s.Nullable && (s.Type != "" || s.XIntOrString) && (!isItem || s.Default.Object != nil) {
				problems = append(problems, Problem{Step: Null, Error: field.TypeInvalid(path, nil, "must not be null")})
			}
		case []any:
			for i, item := range value {
				if s.Items != nil && holdsNull(item) {
					walk(item, s.Items, path.Index(i), true)
				}
			}
		case map[string]any:
			for key, entry := range value {
				if !holdsNull(entry) || (key == "metadata" && (path == nil || s.XEmbeddedResource)) ||
					(key == "status" && path == nil && v.subresources != nil && v.subresources.Status != nil) {
					continue
				}
				if property, ok := s.Properties[key]; ok {
					walk(entry, &property, path.Child(key), false)
				} else if s.AdditionalProperties != nil && s.AdditionalProperties.Structural != nil {
					walk(entry, s.AdditionalProperties.Structural, path.Child(key), false)
				}
			}
		}
	}
	if v.structural != nil {
		walk(sent, v.structural, nil, false)
	}
	return problems
}

func holdsNull(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, holdsNull)
	case map[string]any:
		for _, entry := range value {
			if holdsNull(entry) {
				return true
			}
		}
	}
	return value == nil
}
