package builtin

import (
	"cmp"
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// customResourceDefinition asks the linked apiextensions library, and then allows for older releases.
func customResourceDefinition(ctx context.Context, v value) {
	spec := v.Get("spec")
	if !present(spec) {
		return
	}
	errs, err := custom.ValidateDefinition(ctx, v.Node().JSON())
	if err != nil {
		if v.ReportedIn()&^v.Judge().Rejected != 0 { // Otherwise the shape walk has said why.
			spec.Report(rule.InvalidCRD, "cannot be read: %v", err)
		}
		return
	}
	for _, e := range errs {
		definitionError(v, e)
	}
	shared := spec.Get("validation").Get("openAPIV3Schema")
	schemaFeatures(shared)
	for version := range spec.Get("versions").Items() {
		schemaFeatures(version.Get("schema").Get("openAPIV3Schema"))
	}
	name := spec.Get("names").Get("plural").Str() + "." + spec.Get("group").Str()
	fixedName(v.Get("metadata"), name, "the plural and the group")
}

func definitionError(v value, e *field.Error) {
	ofMetadata := strings.HasPrefix(e.Field, "metadata") && !strings.Contains(e.Field, "api-approved")
	if ofMetadata || strings.HasPrefix(e.Field, "status") {
		return // The metadata rules cover these, and the status is the server's own.
	}
	at, subscripts := v.Find(externalPath(v, e.Field), nil)
	detail := cmp.Or(strings.TrimPrefix(firstLine(e.Detail), " in body "), strings.ToLower(e.Type.String()))
	switch {
	case strings.HasSuffix(e.Field, "caBundle"):
		at = at.From(since.CABundleChecked)
	case strings.Contains(e.Detail, "x-kubernetes-validations"):
		at = at.Only(at.Gate("CustomResourceValidationExpressions"))
	case custom.IsAboutListKeys(e):
		at = at.From(since.ListTypesEnforced)
	case e.Type == field.ErrorTypeRequired && e.Detail == "":
		at.Report(rule.MissingField, "is required").Below(subscripts)
		return
	}
	at.Report(rule.InvalidCRD, "is not valid: %s", detail).Below(subscripts)
}

// externalPath undoes what the conversion to the server's internal form moved and renamed.
func externalPath(v value, path string) string {
	if isBeta(v) {
		return path
	}
	return strings.NewReplacer(
		"spec.validation", "spec.versions[0].schema",
		"spec.subresources", "spec.versions[0].subresources",
		"spec.additionalPrinterColumns", "spec.versions[0].additionalPrinterColumns",
		"spec.selectableFields", "spec.versions[0].selectableFields",
		"conversion.webhookClientConfig", "conversion.webhook.clientConfig",
		"conversion.conversionReviewVersions", "conversion.webhook.conversionReviewVersions",
		".JSONPath", ".jsonPath",
	).Replace(path)
}

// schemaFeatures finds what the linked library takes but a release or an API version does not.
func schemaFeatures(schema value) {
	for keyword, v := range schema.Fields() {
		switch keyword {
		case "default":
			if isBeta(v) {
				forbidden(v, "in a v1beta1 CustomResourceDefinition; use v1")
			}
		case "x-kubernetes-validations":
			for r := range v.Items() {
				celFunctions(r.Get("rule"))
				if r.Get("optionalOldSelf").True() && strings.Contains(r.Get("rule").Str(), "oldSelf") {
					r.Get("rule").NeedsGate("CRDValidationRatcheting", "takes oldSelf to be optional")
				}
				if text := r.Get("messageExpression"); !text.Empty() {
					celFunctions(text)
				}
			}
		case "properties":
			for _, property := range v.Entries() {
				schemaFeatures(property)
			}
		case "items", "additionalProperties":
			schemaFeatures(v)
		}
	}
}
