package source

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// CachedValues looks in the cache for the charts of a name. The function says which values the chart for a minor release
// of its application reads. It returns nil if the cache has no such chart.
func CachedValues(ctx context.Context, name string) func(minor string) object.ValueReader {
	store := &remote.Store{Dir: CacheDir()}
	archives := store.CachedChartsNamed(name)
	return func(minor string) object.ValueReader {
		versions := slices.DeleteFunc(slices.Collect(maps.Keys(archives)), func(version string) bool {
			return operators.Minor(strings.TrimPrefix(version, "v")) != minor
		})
		if len(versions) == 0 {
			return nil
		}
		disk := files.Disk(files.Around(files.Untrusted))
		options := helm.Options{Files: object.NewLoader(disk), Remote: store}
		values, _ := options.ChartValues(ctx, disk.Mount(archives[slices.MaxFunc(versions, compareVersions)], name))
		if values == nil { // A chart that does not load says nothing.
			return nil
		}
		return values.Reads()
	}
}
