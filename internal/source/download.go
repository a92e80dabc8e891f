package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// Variables, so that tests need not wait.
var (
	attemptTimeout = 2 * time.Minute
	firstPause     = 500 * time.Millisecond
)

const (
	attempts     = 4
	longestPause = 30 * time.Second
)

// download fetches a URL, trying again after a 429, a 5xx or a broken connection.
func download(ctx context.Context, address string, note notes) ([]byte, error) {
	for attempt := 1; ; attempt++ {
		data, err := fetch(ctx, address)
		if err == nil {
			return data, nil
		}
		pause := firstPause << (attempt - 1)
		again := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET)
		if status, ok := errors.AsType[*statusError](err); ok {
			again = status.code == http.StatusTooManyRequests || status.code >= http.StatusInternalServerError
			pause = min(max(pause, status.retryAfter), longestPause)
		}
		if !again || attempt == attempts {
			return nil, fmt.Errorf("%s: %w", Redacted(address), err)
		}
		note("%s: %v; trying again in %s", Redacted(address), err, pause)
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

type statusError struct {
	code       int
	retryAfter time.Duration
}

func (e *statusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", e.code, http.StatusText(e.code))
}

// client shares no connection with the default transport, on which kustomize could use it unasked.
var client = sync.OnceValue(func() *http.Client {
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute}}
})

func fetch(ctx context.Context, address string) (data []byte, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, attemptTimeout, fmt.Errorf("no full answer within %s", attemptTimeout))
	defer cancel()
	defer func() {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err // It would repeat the address, secrets and all.
		}
	}()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "kubelore")
	response, err := client().Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, &statusError{response.StatusCode, retryAfter(response.Header.Get("Retry-After"))}
	}
	return readAll("the answer", response.Body)
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if when, err := http.ParseTime(header); err == nil {
		return time.Until(when).Round(time.Second)
	}
	return 0
}

// Redacted leaves out the parts of an address that can hold a token.
func Redacted(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "the URL"
	}
	u.User, u.RawQuery, u.Fragment = nil, "", ""
	return u.String()
}
