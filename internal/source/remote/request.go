package remote

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"
)

// entry is something in the cache.
type entry struct {
	path     string
	resolved string // its version, tag or commit
	bytes    int64  // what was downloaded for it just now; 0 if it was in the cache
}

// request is something that can be found in the cache, or downloaded into it.
type request struct {
	kind             Kind
	address, version string
	isFixed          bool // what it stands for never changes

	cached   func() (entry, bool)
	download func(context.Context) (entry, error)
}

// longestRequest bounds all the exchanges for one request.
const longestRequest = 15 * time.Minute

// get answers a request, and reports its progress.
func (s *Store) get(ctx context.Context, r request) (string, error) {
	type key struct {
		kind             Kind
		address, version string
	}
	return shared(ctx, s, key{r.kind, r.address, r.version}, func() (string, error) {
		event := Event{Kind: r.kind, Address: withoutSecrets(r.address), Version: r.version, State: Cached}
		found, err := s.answer(ctx, r, event)
		switch {
		case err != nil:
			err = &redactedError{err}
			event.State, event.Err = Failed, err
		case found.bytes > 0:
			event.State, event.Bytes = Downloaded, found.bytes
		}
		if found.resolved != r.version {
			event.Resolved = found.resolved
		}
		s.report(event)
		return found.path, err
	})
}

func (s *Store) answer(ctx context.Context, r request, event Event) (entry, error) {
	if s.Dir != "" && (r.isFixed || !s.Download) {
		if found, ok := r.cached(); ok {
			return found, nil
		}
	}
	switch {
	case !s.Download:
		return entry{}, ErrNotCached
	case s.Dir == "":
		return entry{}, errors.New("there is no directory for the cache")
	}
	s.setUp.Do(s.connect)
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return entry{}, context.Cause(ctx)
	}
	event.State = Started
	s.report(event)
	ctx, cancel := context.WithTimeoutCause(ctx, longestRequest, fmt.Errorf("it took longer than the limit of %s", longestRequest))
	defer cancel()
	found, err := r.download(ctx)
	if err != nil {
		return entry{}, err
	}
	return found, nil
}

func (s *Store) report(event Event) {
	if s.Progress != nil {
		s.progressMu.Lock()
		defer s.progressMu.Unlock()
		s.Progress(event)
	}
}

// call is a computation that several callers wait for.
type call[V any] struct {
	done        chan struct{}
	value       V
	err         error
	isAbandoned bool // the context of the caller who began it has ended
}

// shared computes a value once for each key of a store.
func shared[K comparable, V any](ctx context.Context, s *Store, key K, compute func() (V, error)) (V, error) {
	for {
		stored, isBegun := s.calls.LoadOrStore(key, &call[V]{done: make(chan struct{})})
		c := stored.(*call[V])
		if !isBegun {
			c.value, c.err = compute()
			c.isAbandoned = c.err != nil && ctx.Err() != nil
			if c.isAbandoned {
				s.calls.Delete(key)
			}
			close(c.done)
			return c.value, c.err
		}
		select {
		case <-c.done:
			if !c.isAbandoned {
				return c.value, c.err
			}
		case <-ctx.Done():
			var none V
			return none, context.Cause(ctx)
		}
	}
}

var secretsOfAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(://)(?:[^/\s]*@)?([^\s?"']*)(?:\?[^\s"']*[^\s"':])?`)
})

// withoutSecrets leaves user names, passwords and queries out of the addresses in a text.
func withoutSecrets(text string) string { return secretsOfAddress().ReplaceAllString(text, "$1$2") }

// redactedError is an error whose text has no credentials, wherever it came from.
type redactedError struct{ err error }

func (e *redactedError) Error() string { return withoutSecrets(e.err.Error()) }
func (e *redactedError) Unwrap() error { return e.err }

// notFoundError is an ErrNotFound that says what does not exist.
type notFoundError struct{ message string }

func notFound(format string, args ...any) error { return &notFoundError{fmt.Sprintf(format, args...)} }

func (e *notFoundError) Error() string { return e.message }
func (e *notFoundError) Unwrap() error { return ErrNotFound }
