package check

import (
	"context"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/internal/schema/plainschema"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// schemaLoader gives the schema of one kind, or nil if there is none.
type schemaLoader func() (*plainschema.Schema, error)

// judgeByJSONSchema judges a custom resource that has no CRD, if Options.JSONSchema knows its kind.
func (c *Checker) judgeByJSONSchema(ctx context.Context, j *judge.Judge) (found bool, err error) {
	if c.options.JSONSchema == nil {
		return false, nil
	}
	key := [2]string{j.APIVersion, j.Kind}
	load, _ := c.schemas.LoadOrStore(key, schemaLoader(sync.OnceValues(func() (*plainschema.Schema, error) {
		data, err := c.options.JSONSchema(ctx, key[0], key[1])
		if data == nil || err != nil {
			return nil, err
		}
		return plainschema.Compile(data)
	})))
	schema, err := load.(schemaLoader)()
	if schema == nil {
		if ctx.Err() != nil {
			c.schemas.Delete(key) // A later run may be allowed to finish.
		}
		return false, err
	}
	c.judgeMetadata(j, j.Kind, true)
	for _, p := range schema.Validate(j.Root, j.APIVersion, j.Kind) {
		reportSchemaProblem(j, p)
	}
	return true, nil
}

func reportSchemaProblem(j *judge.Judge, p plainschema.Problem) {
	encrypted := j.Root.At("sops", "mac") != nil
	if encrypted && (strings.HasPrefix(p.Node.Str(), "ENC[") || p.Node == j.Root.Get("sops")) {
		return
	}
	v := j.At(p.Node, j.Catalog.All)
	switch {
	case p.Kind == plainschema.Unknown:
		if !j.Partial || !strings.HasPrefix(p.Node.Key, "$") {
			v.Report(rule.UnknownField, "is not a field in the schema of %s%s", j.Kind, p.Detail)
		}
	case p.Kind == plainschema.WrongType && (p.Node.Kind != tree.Null || !j.Partial):
		shape.WrongType(v, p.Detail)
	case j.Partial:
	case p.Kind == plainschema.Missing:
		v.Get(p.Detail).Report(rule.MissingField, "is required")
	case p.Kind == plainschema.NotInEnum:
		v.Report(rule.InvalidEnum, "is %s, but must be one of %s", v, p.Detail)
	default:
		v.Report(rule.CustomSchema, "%s", p.Detail)
	}
}
