package source

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const tinySpec = `{"swagger": "2.0", "definitions": {"T": {"description": "Tiny."}}}`

// serve answers each request with the next handler, and then keeps to the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) (url string, requests *atomic.Int32) {
	pause, timeout := firstPause, attemptTimeout
	firstPause = time.Millisecond
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(requests.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(func() {
		server.Close()
		firstPause, attemptTimeout = pause, timeout
	})
	return server.URL, requests
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func body(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func cutOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", "1000")
	_, _ = io.WriteString(w, tinySpec)
}

func TestPull(t *testing.T) {
	for _, c := range []struct {
		name     string
		handlers []http.HandlerFunc
		requests int32
		failure  string
	}{
		{"retries", []http.HandlerFunc{status(429), status(503), cutOff, body(tinySpec)}, 4, ""},
		{"gives up", []http.HandlerFunc{status(500)}, 4, "500 Internal Server Error"},
		{"not found", []http.HandlerFunc{status(404)}, 1, "/v1.30.0/api/openapi-spec/swagger.json: the server answered 404"},
		{"always cut off", []http.HandlerFunc{cutOff}, 4, "unexpected EOF"},
		{"a login page", []http.HandlerFunc{body("<html>Sign in</html>")}, 1, "not a Swagger 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			url, requests := serve(t, c.handlers...)
			cache := Cache{t.TempDir()}
			_, err := new(Opener).Pull(t.Context(), cache, url, 30)
			if (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) || requests.Load() != c.requests {
				t.Fatalf("got %v after %d requests", err, requests.Load())
			}
			left, _ := os.ReadDir(cache.Dir)
			book, _ := cache.Wording(30)
			if err != nil && len(left) > 0 || err == nil && (len(left) != 1 || book.Own("T", "") != "Tiny.") {
				t.Errorf("the cache holds %v", left)
			}
		})
	}
}

func TestInterruptedPullLeavesNothing(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	url, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		cutOff(w, r)
		_ = http.NewResponseController(w).Flush()
		interrupt()
		<-r.Context().Done()
	})
	cache := Cache{t.TempDir()}
	_, err := new(Opener).Pull(ctx, cache, url+"/{release}.json", 30)
	if left, _ := os.ReadDir(cache.Dir); err == nil || len(left) > 0 {
		t.Errorf("got %v, and the cache holds %v", err, left)
	}
}

func TestURL(t *testing.T) {
	url, _ := serve(t, body(tinySpec), func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	if doc, err := new(Opener).Open(t.Context(), url+"/api.json"); err != nil || doc.Definition("T") == nil {
		t.Fatalf("got %v, %v", doc, err)
	}
	attemptTimeout = 20 * time.Millisecond
	_, err := new(Opener).Open(t.Context(), strings.Replace(url, "//", "//me:hunter2@", 1)+"/api.json?token=hunter2")
	if err == nil || !strings.Contains(err.Error(), "/api.json: no full answer within") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
