package builtin

import (
	"context"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/internal/catalog"
)

func Covers(kind string) bool                                    { return true }
func Check(ctx context.Context, v judge.Value, api *catalog.API) {}
func Metadata(v judge.Value, kind string, namespaced bool)       {}
