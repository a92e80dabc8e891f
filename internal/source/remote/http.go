package remote

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"syscall"
	"time"
)

// The bounds on downloads.
const (
	mostAtOnce     = 8
	mostAttempts   = 4
	mostRedirects  = 10
	mostBytes      = 128 << 20 // of one answer
	firstPause     = 250 * time.Millisecond
	longestPause   = 30 * time.Second
	longestSilence = time.Minute // before an answer begins
	longestAttempt = 5 * time.Minute
)

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", mostBytes>>20)

// connect shares no connection with the default transport, which a program that imports us may have changed.
func (s *Store) connect() {
	s.slots = make(chan struct{}, mostAtOnce)
	s.transport = &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
		TLSHandshakeTimeout: longestSilence, ResponseHeaderTimeout: longestSilence, IdleConnTimeout: longestSilence,
	}
}

// client sends every request through a roundTripper, also those that follow a redirect or ask for a token.
func (s *Store) client(account *account) *http.Client {
	return &http.Client{
		Transport: roundTripper{s, account},
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			switch {
			case len(earlier) > mostRedirects:
				return fmt.Errorf("it is redirected more than %d times", mostRedirects)
			case earlier[0].URL.Scheme == "https" && next.URL.Scheme != "https":
				return errors.New("it is redirected from HTTPS to an address without encryption")
			}
			next.Header.Del("Referer") // It has the query of the earlier address.
			if next.URL.Host != earlier[0].URL.Host {
				next.Header.Del("Authorization") // Go keeps it for another port and for a subdomain.
			}
			return nil
		},
	}
}

// roundTripper enforces the allowed hosts and the bounds. It reads each answer whole, and so can also retry one that breaks off.
type roundTripper struct {
	store   *Store
	account *account // may be nil
}

func (t roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.store.admit(request.URL); err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		response, err := t.attempt(request)
		if attempt == mostAttempts || request.Body != nil || !isPassing(response, err) {
			return response, err
		}
		pause := firstPause << (attempt - 1)
		if err == nil {
			seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16) // Without it, our own pause holds.
			pause = max(pause, time.Duration(seconds)*time.Second)
		}
		select {
		case <-request.Context().Done():
			return nil, context.Cause(request.Context())
		case <-time.After(min(pause, longestPause)):
		}
	}
}

// isPassing reports whether a failure may be gone at the next attempt.
func isPassing(response *http.Response, err error) bool {
	if err != nil {
		return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET)
	}
	return response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError
}

func (t roundTripper) attempt(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeoutCause(request.Context(), longestAttempt, fmt.Errorf("no full answer came within %s", longestAttempt))
	defer cancel()
	request, transport := request.Clone(ctx), t.store.transport
	request.Header.Set("User-Agent", "kubelore")
	if t.store.Untrusted && request.URL.User != nil {
		request.URL.User = nil
		request.Header.Del("Authorization")
	}
	if t.account != nil && t.account.isFor(request.URL) {
		transport = cmp.Or(t.account.transport, transport)
		if t.account.Username != "" {
			request.SetBasicAuth(t.account.Username, t.account.Password)
		}
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func(body io.Closer) { _ = body.Close() }(response.Body) // All of it has been read.
	if response.ContentLength > mostBytes {
		return nil, errTooLarge
	}
	data, err := readBounded(response.Body)
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(data))
	return response, nil
}

func readBounded(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, mostBytes+1))
	if len(data) > mostBytes {
		return nil, errTooLarge
	}
	return data, err
}

// fetch gives what is at a location. The error is an ErrNotFound if the server or the directory has no such file.
func (s *Store) fetch(ctx context.Context, at location, account *account) ([]byte, error) {
	if at.path != "" {
		return readMirrored(at.path)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, at.address, nil)
	if err != nil {
		return nil, errors.New("its address is not a valid URL")
	}
	response, err := s.client(account).Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("%s: %w", at.address, failure.Err)
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }() // It is in memory.
	answer := fmt.Sprintf("%s: the server answered %d %s", at.address, response.StatusCode, http.StatusText(response.StatusCode))
	switch response.StatusCode {
	case http.StatusOK:
		return io.ReadAll(response.Body)
	case http.StatusNotFound, http.StatusGone:
		return nil, notFound("%s", answer)
	case http.StatusUnauthorized, http.StatusForbidden:
		return nil, &refusedError{answer}
	}
	return nil, errors.New(answer)
}

// refusedError is a server's demand for credentials, or its refusal of them.
type refusedError struct{ answer string }

func (e *refusedError) Error() string { return e.answer }

func readMirrored(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFound("the mirror has no file %s", path)
	} else if err != nil {
		return nil, err
	}
	data, err := readBounded(file)
	return data, errors.Join(err, file.Close())
}
