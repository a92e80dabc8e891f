// Package remote downloads charts, git repositories and single files into the cache, and finds them there.
package remote

import (
	"context"
	"errors"
	"strings"
)

// Store is the cache, and the way to fill it. It is safe for concurrent use, and must not be copied.
type Store struct {
	Dir      string // the root of the cache, or "" for none
	Download bool   // the network may be used

	// An untrusted store sends no credentials, and contacts only AllowedHosts and the targets of Mirrors.
	Untrusted    bool
	AllowedHosts []string

	Mirrors  []Mirror
	Progress func(Event) // may be nil; it is never called by two goroutines at once
}

// Mirror replaces the start of an address with another address or a directory.
type Mirror struct{ From, To string }

// Chart is a chart in a repository or a registry.
type Chart struct {
	Repository    string // http://, https:// or oci://
	Name, Version string // the version may be a range, a digest, a tag, or "" for the newest
	PlainHTTP     bool   // for a registry
}

func (c Chart) String() string { return strings.TrimSpace(c.Name + " " + c.Version) }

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

// Chart gives the path of a chart's archive in the cache.
func (s *Store) Chart(context.Context, Chart) (archivePath string, err error) { return "", ErrNotCached }

// Repository gives the directory in the cache that has the files of a git repository at a revision.
func (s *Store) Repository(_ context.Context, _, _ string) (dir string, err error) {
	return "", ErrNotCached
}

// File gives the path in the cache of a file that is served over HTTP.
func (s *Store) File(context.Context, string) (path string, err error) { return "", ErrNotCached }
