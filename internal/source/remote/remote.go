// Package remote downloads charts, git repositories and single files into the cache, and finds them there.
package remote

import (
	"errors"
	"net/http"
	"strings"
	"sync"
)

// Store is the cache, and the way to fill it. It is safe for concurrent use, and must not be copied.
//
// A Store serves one run: it answers each request once, and remembers the answer, also if that is an error.
// With Download, what can change, such as a range, a branch or a file, is looked up again. An exact version of a chart,
// a digest and a commit are downloaded only if the cache lacks them.
type Store struct {
	Dir      string // the root of the cache, or "" for none
	Download bool   // the network may be used

	// An untrusted store sends no credentials, and contacts only AllowedHosts and the targets of Mirrors.
	Untrusted    bool
	AllowedHosts []string

	Mirrors  []Mirror
	Progress func(Event) // may be nil; it is never called by two goroutines at once

	calls      sync.Map // from a key to its *call
	progressMu sync.Mutex
	setUp      sync.Once
	transport  *http.Transport
	slots      chan struct{} // one for each download that is under way
}

// Mirror replaces the start of an address with another address or a directory.
type Mirror struct{ From, To string }

// Chart is a chart in a repository or a registry, or another artifact in a registry.
type Chart struct {
	Repository    string // http://, https:// or oci://
	Name, Version string // the version may be a range, a digest, a tag, or "" for the newest
	PlainHTTP     bool   // for a registry
}

func (c Chart) String() string { return strings.TrimSpace(c.Name + " " + c.Version) }

func (c Chart) address() string { return strings.TrimSuffix(c.Repository, "/") + "/" + c.Name }

// The errors that callers tell apart. Any other error is a failed download.
var (
	ErrNotCached = errors.New("it is not in the cache")
	ErrNotFound  = errors.New("it does not exist")
)

// Kind is what an event is about.
type Kind string

// The kinds.
const (
	KindChart      Kind = "chart"
	KindRepository Kind = "repository"
	KindFile       Kind = "file"
	KindArtifact   Kind = "artifact"
)

// State is how far a request has come.
type State uint8

// The states. Each address gets one event with a state other than Started.
const (
	Started    State = iota // a download has begun
	Downloaded              // it is now in the cache
	Cached                  // it was in the cache already
	Failed                  // Event.Err says why; it is ErrNotCached where downloads are off
)

// Event is a step in getting one address.
type Event struct {
	Kind     Kind
	State    State
	Address  string // without credentials; for a chart, its repository and name
	Version  string // the version, range or revision that was asked for
	Resolved string // the version, tag or commit that Version stands for, if that is another text
	Bytes    int64  // the size of what was downloaded
	Err      error
}
