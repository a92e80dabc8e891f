package kustomize

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// Kustomize has two ways out, and takes no loader of ours that could shut them. It downloads files through the default
// transport, from whichever setting names one, and so that is where they are refused. And it runs git for the entries
// of six lists of a kustomization, which are vetted as the file is handed over, in kustomize's own reading of it.

// mayDownload is set while a build with FetchRemote is under way, which then is the only one.
var mayDownload atomic.Bool

var errOffline = errors.New("kubelore downloads nothing unasked")

// The hook goes in before any goroutine can be using the transport. It lets all pass but the requests of our builds.
func init() {
	transport, ok := http.DefaultTransport.(*http.Transport)
	if !ok {
		return
	}
	proxy := transport.Proxy
	transport.Proxy = func(request *http.Request) (*url.URL, error) {
		if !mayDownload.Load() && isWithinABuild() {
			return nil, errOffline
		}
		if proxy == nil {
			return nil, nil
		}
		return proxy(request)
	}
}

// isWithinABuild looks at the callers, since kustomize gives its requests no context of ours.
func isWithinABuild() bool {
	callers := make([]uintptr, 1024)
	depth := runtime.Callers(0, callers)
	frames := runtime.CallersFrames(callers[:depth])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.HasSuffix(frame.Function, "/input/kustomize.(*build).run") {
			return true
		}
	}
	return depth == len(callers) // Only a chain of kustomizations is that deep.
}

func notFetched(place rendered.Place, reference string) rendered.Failure {
	err := fmt.Errorf("%s refers to %s, which is remote; pass --fetch-remote to download it", place.File, withoutCredentials(reference))
	return rendered.Failure{Place: place, Err: err, Impossible: true, Flag: "--fetch-remote"}
}

// repository matches the start of all that kustomize takes for a repository, in lower case, up to its host.
var repository = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:git::)?(?:(?:ssh|https?|file)://(?:[^/@]*@)?(.*)|[a-z][a-z0-9-]*@(.*[/:].*)|(github\.com[/:].*))`)
})

// vetRepositories refuses the references of a kustomization for which git must not be run.
func (b *build) vetRepositories(k *types.Kustomization) *rendered.Failure {
	//nolint:staticcheck // Bases are deprecated, and still followed.
	for _, reference := range slices.Concat(k.Resources, k.Bases, k.Components, k.Generators, k.Transformers, k.Validators) {
		lower := strings.ToLower(reference)
		match := repository().FindStringSubmatch(lower)
		var err error
		switch {
		case match == nil:
		case !b.options.FetchRemote:
			return new(notFetched(b.placeOfWord(reference), reference))
		case strings.HasPrefix(strings.Join(match[1:], ""), "-") || refIsOption(reference):
			err = errors.New("whose host or ref git would take for an option")
		case b.options.Files.Fence.Closed() && strings.HasPrefix(strings.TrimPrefix(lower, "git::"), "file:"):
			err = errors.New("a repository on this machine, " + b.within.Trust().Refusal())
		}
		if err != nil {
			place := b.placeOfWord(reference)
			return &rendered.Failure{Place: place, Err: fmt.Errorf("%s refers to %s, %w", place.File, withoutCredentials(reference), err)}
		}
	}
	return nil
}

func refIsOption(reference string) bool {
	_, query, _ := strings.Cut(reference, "?")
	values, _ := url.ParseQuery(query) // What it could read is vetted.
	return slices.ContainsFunc(append(values["ref"], values["version"]...), func(ref string) bool { return strings.HasPrefix(ref, "-") })
}

// isCloned reports whether a real path lies in one of kustomize's temporary clones.
func isCloned(path string) bool {
	rest, ok := strings.CutPrefix(path, filepath.Join(walk.RealPath(os.TempDir()), "kustomize-"))
	return ok && strings.ContainsRune(rest, filepath.Separator)
}
