package helm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// CacheFormat is the name of the cache's directory, so that builds that disagree on its contents never read each other's files.
const CacheFormat = "charts-v1"

// Remote is a chart in a repository or a registry.
type Remote struct {
	Repository    string // http://, https:// or oci://
	Name, Version string // the version may be a range, a digest, or "" for the newest
	PlainHTTP     bool   // for a registry
}

func isExact(version string) bool {
	return strings.HasPrefix(version, "sha256:") || strings.Count(version, ".") >= 2 && semver.IsValid("v"+strings.TrimPrefix(version, "v"))
}

func (r Remote) String() string { return strings.TrimSpace(r.Name + " " + r.Version) }

// pulled has the outcome of each download of this process, by the file in the cache.
var pulled sync.Map

// Find gives a chart's archive in the cache, or says at a place why there is none.
// With FetchRemote it downloads what is not there, and whatever a range now stands for.
func (o Options) Find(ctx context.Context, r Remote, place rendered.Place) (string, *rendered.Result) {
	scheme, _, _ := strings.Cut(r.Repository, "://")
	switch {
	case rendered.IsUnknown(r.Repository + r.Name + r.Version):
		return "", rendered.Impossible(place, "", "a variable that is not known names its chart")
	case scheme != "http" && scheme != "https" && scheme != "oci" || o.Cache == "":
		return "", rendered.Impossible(place, "", "the chart %s is not in a repository that has an address", r)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", strings.TrimSuffix(r.Repository, "/"), r.Name, r.Version))
	path := filepath.Join(o.Cache, fmt.Sprintf("%x.tgz", sum[:16]))
	_, err := os.Stat(path)
	switch {
	case err == nil && (!o.FetchRemote || isExact(r.Version)):
		return path, nil
	case !o.FetchRemote:
		return "", rendered.Impossible(place, "--fetch-remote", "the chart %s is remote", r)
	}
	once, _ := pulled.LoadOrStore(path, sync.OnceValue(func() error { return r.pull(ctx, path) }))
	pull, _ := once.(func() error)
	switch err := pull(); {
	case errors.Is(err, errNoSuchChart):
		return "", rendered.Failed(place, fmt.Errorf("the chart %s: %w", r, err))
	case err != nil:
		pulled.Delete(path)
		return "", rendered.Impossible(place, "", "the chart %s could not be downloaded: %w", r, err)
	}
	return path, nil
}

var errNoSuchChart = errors.New("its repository has no such chart or version")

// pull leaves the protocols, and the user's credentials, to helm.
func (r Remote) pull(ctx context.Context, path string) error {
	program, err := exec.LookPath("helm")
	if err != nil {
		return ErrNoHelm
	}
	scratch, err := safefile.Scratch("pull")
	if err != nil {
		return err
	}
	defer safefile.Remove(scratch)
	_, complaint, err := runHelm(ctx, program, append([]string{"pull", "--destination=" + scratch}, r.arguments()...)...)
	archives, _ := os.ReadDir(scratch)
	switch {
	case err != nil:
		return err
	case strings.Contains(complaint, "not found in") || strings.HasSuffix(complaint, ": not found"):
		return errNoSuchChart
	case complaint != "" || len(archives) != 1:
		return errors.New("helm pull failed") // Its message may have the address, credentials and all.
	}
	data, err := os.ReadFile(filepath.Join(scratch, archives[0].Name()))
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o750)); err != nil {
		return err
	}
	_, err = safefile.Write(ctx, safefile.File{Path: path, Data: data, MayReplace: safefile.Always})
	return err
}

func (r Remote) arguments() []string {
	if !strings.HasPrefix(r.Repository, "oci://") {
		return []string{"--repo=" + r.Repository, "--version=" + r.Version, "--", r.Name}
	}
	var args []string
	if r.PlainHTTP {
		args = append(args, "--plain-http")
	}
	address := strings.TrimSuffix(r.Repository, "/") + "/" + r.Name
	if strings.HasPrefix(r.Version, "sha256:") {
		return append(args, "--", address+"@"+r.Version)
	}
	return append(args, "--version="+r.Version, "--", address)
}
