package builtin

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"regexp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/expression"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func customResourceDefinition(ctx context.Context, v value) {
	spec := v.Get("spec")
	if !present(spec) {
		return
	}
	gates := custom.Gates{Rules: v.Gate("CustomResourceValidationExpressions"), OptionalOldSelf: v.Gate("CRDValidationRatcheting")}
	refusals, err := custom.Refusals(ctx, v.Node().JSON(), v.ReportedIn(), gates)
	if err != nil {
		if v.ReportedIn()&^v.Judge().Rejected != 0 { // Otherwise the shape walk has said why.
			spec.Report(rule.InvalidCRD, "cannot be read: %v", err)
		}
		return
	}
	for _, r := range refusals {
		definitionError(v.Only(r.In), r)
	}
	conversionBundle(spec.Get("conversion"))
	shared := spec.Get("validation").Get("openAPIV3Schema")
	schemaFeatures(shared)
	for version := range spec.Get("versions").Items() {
		schemaFeatures(version.Get("schema").Get("openAPIV3Schema"))
	}
	name := spec.Get("names").Get("plural").Str() + "." + spec.Get("group").Str()
	fixedName(v.Get("metadata"), name, "the plural and the group")
}

func definitionError(v value, e custom.Refusal) {
	ofMetadata := strings.HasPrefix(e.Field, "metadata") && !strings.Contains(e.Field, "api-approved")
	if ofMetadata || strings.HasPrefix(e.Field, "status") {
		return // The metadata rules cover these, and the status is the server's own.
	}
	at, subscripts := v.Find(externalPath(v, e.Field), nil)
	detail := cmp.Or(strings.TrimPrefix(expression.FirstLine(e.Detail), " in body "), strings.ToLower(e.Type.String()))
	switch {
	case strings.HasSuffix(e.Field, "caBundle"):
		at = at.From(since.CABundleChecked)
	case strings.HasSuffix(e.Field, "x-kubernetes-validations") && !e.Own && at.Set():
		at = v.Judge().At(at.Node(), v.ReportedIn()) // Within a branch like allOf, rules are not dropped with their gate.
	case e.Needs != 0:
		at.NeedsRelease(e.Needs, e.Detail)
		return
	case e.Own:
		at.Report(rule.InvalidCRD, "%s", e.Detail).Explain("%s", e.Help)
		return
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
		case "format":
			schemaFormat(schema, v)
		case "pattern":
			if namedGroup().MatchString(v.Str()) {
				v.NeedsRelease(since.NamedGroups.First(), "names a group with (?< and not (?P<")
			}
		case "properties":
			for _, property := range v.Entries() {
				schemaFeatures(property)
			}
		case "items", "additionalProperties", "not":
			schemaFeatures(v)
		case "allOf", "anyOf", "oneOf":
			for branch := range v.Items() {
				schemaFeatures(branch)
			}
		}
	}
}

var namedGroup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\\])\(\?<\w+>`) })

func schemaFormat(schema, format value) {
	kind := schema.Get("type").Str()
	ignoring := custom.Ignoring(kind, format.Str()) & since.FormatWarning.Releases()
	if kind != "string" {
		ignoring &= since.NumberFormats.Releases() // Until then a server warns only of strings.
	}
	format.Only(ignoring).Report(rule.SuspiciousValue, "is %s, which the server does not know, so no value is held to it", format)
	for _, keyword := range []string{"maximum", "minimum", "multipleOf"} {
		bound := schema.Get(keyword)
		if !bound.Set() || custom.Fits(bound.Node().Float(), kind, format.Str()) || !custom.Fits(bound.Node().Float(), kind, "") {
			continue
		}
		first := since.NumberFormats.First()
		f := bound.From(first).Report(rule.SuspiciousValue,
			"is %s, which is beyond the format %s, so from %s every value of this field is refused", bound, format.Str(), first)
		f.Explain("Give the field a wider format, such as int64.")
		f.EndsIn(first)
	}
}

// conversionBundle finds the placeholder that stands in until something like cert-manager fills in the certificates.
func conversionBundle(conversion value) {
	bundle := conversion.Get("webhook").Get("clientConfig").Get("caBundle")
	data, err := base64.StdEncoding.DecodeString(bundle.Str())
	if err != nil || len(data) == 0 || bytes.Contains(data, []byte("-----BEGIN CERTIFICATE-----")) {
		return
	}
	f := bundle.From(since.CABundleChecked).Report(rule.SuspiciousValue,
		"holds no certificate, so from %s the CRD is not served until it has one, and cannot be applied again once it does",
		since.CABundleChecked)
	f.Explain("If something fills the certificates in later, leave caBundle out.")
	f.EndsIn(since.CABundleChecked)
}
