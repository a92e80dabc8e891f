package helm

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
)

var (
	failedDownload = object.Remedy{
		Need: "a download that failed", Action: "Check the address, the network and the credentials, and run kubelore fetch again",
	}
	builtDependency = object.Remedy{
		Need: "a chart repository that has only a name", Action: "Run helm dependency build, or give the repository's address in Chart.yaml",
	}
)

// Find gives the path of a chart's archive in the cache, or says at a place why there is none.
func (o Options) Find(ctx context.Context, chart remote.Chart, place object.Place) (string, *object.Failure) {
	scheme, _, hasScheme := strings.Cut(chart.Repository, "://")
	switch {
	case object.IsUnknown(chart.Repository + chart.Name + chart.Version):
		return "", object.CannotKnow(place, "a variable that is not known names its chart")
	case strings.HasPrefix(chart.Repository, "@") || strings.HasPrefix(chart.Repository, "alias:"):
		return "", object.Needs(place, builtDependency, "the chart %s is in the repository %s, which has no address", chart, chart.Repository)
	case !hasScheme:
		return "", object.Failed(place, fmt.Errorf("the repository of the chart %s is not an address that starts with https://, http:// or oci://", chart))
	case scheme != "http" && scheme != "https" && scheme != "oci":
		return "", object.CannotKnow(place, "the chart %s is in a repository that only a plugin for %s:// can read", chart, scheme)
	case o.Remote == nil:
		return "", DownloadFailure(place, "the chart "+chart.String(), remote.ErrNotCached)
	}
	path, err := o.Remote.Chart(ctx, chart)
	if err != nil {
		return "", DownloadFailure(place, "the chart "+chart.String(), err)
	}
	return o.Files.Mount(path, git.Redacted(strings.TrimSuffix(chart.Repository, "/"))+"/"+chart.Name), nil
}

// DownloadFailure sorts an error of a remote.Store by its cause. The subject is like "the chart web 1.0.0".
func DownloadFailure(place object.Place, subject string, err error) *object.Failure {
	switch {
	case errors.Is(err, remote.ErrNotCached):
		return object.Needs(place, object.Download, "%s is remote, and %w", subject, err)
	case errors.Is(err, remote.ErrNotFound):
		return object.Failed(place, fmt.Errorf("%s: %w", subject, err))
	}
	return object.Needs(place, failedDownload, "%s could not be downloaded: %w", subject, err)
}
