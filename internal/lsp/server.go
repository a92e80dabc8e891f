// Package lsp is a language server. It decides nothing: its diagnostics are the findings of check, its hovers and
// completions are what explain says, and its fixes are suggestions and the edits of upgrade. It uses no network and
// writes no file.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
)

// Options gives the options with which a file is checked, as its configuration has them now.
type Options func(path string) (kubelore.CheckOptions, error)

// server has the open documents. One goroutine checks them, the most recently edited first.
type server struct {
	protocol.UnimplementedServer
	client  protocol.Client
	options Options
	version string
	exit    chan struct{}
	wake    chan struct{}

	explanations explanations
	builds       deployer.Memory

	mu         sync.Mutex
	documents  map[uri.URI]*document
	stale      []uri.URI          // the documents to check, in order
	current    context.Context    // ends with the next edit, which makes all work on the present texts stale
	cancel     context.CancelFunc // of current
	isShutDown bool
}

// Serve speaks the protocol until the client exits or closes the stream.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(stream{in, out}), jsonrpc2.WithCodec(codec{}))
	s := &server{
		client: protocol.ClientDispatcher(conn), options: options, version: version,
		exit: make(chan struct{}, 1), wake: make(chan struct{}, 1), documents: map[uri.URI]*document{},
	}
	s.current, s.cancel = context.WithCancel(context.Background())
	defer s.cancelWork()
	go s.checkStale(ctx)
	// The library's own set-up handles messages side by side, and so could apply two edits out of order.
	conn.Go(ctx, recovering(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-s.exit:
	case <-conn.Done():
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isShutDown {
		return errors.New("the client went away without asking for a shutdown")
	}
	return nil
}

type stream struct {
	io.Reader
	io.Writer
}

func (stream) Close() error { return nil }

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// recovering keeps a failure in one message from ending the server. A notification has no answer to carry an error.
func recovering(handler jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		isCall := request.IsCall()
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("kubelore failed on this request: %v", cause)
			}
			if !isCall {
				result, err = nil, nil
			}
		}()
		// The library reuses a request's context once it has answered, so nothing may still wait for that to end.
		return handler(context.WithoutCancel(ctx), request)
	}
}

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "kubelore", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: yes},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" "}},
			HoverProvider:      yes, DefinitionProvider: yes, CodeActionProvider: yes,
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isShutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	signal(s.exit)
	return nil
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *server) DidOpen(_ context.Context, p *protocol.DidOpenTextDocumentParams) error {
	if opened := p.TextDocument; opened.URI.IsFile() {
		s.update(opened.URI, func(*document) *document { return newDocument(opened.URI, opened.Version, opened.Text) })
	}
	return nil
}

func (s *server) DidChange(_ context.Context, p *protocol.DidChangeTextDocumentParams) error {
	for _, change := range p.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			s.update(p.TextDocument.URI, func(old *document) *document { return old.edited(p.TextDocument.Version, whole.Text) })
		}
	}
	return nil
}

// DidSave checks again, since a save is also when a CRD, a chart or the configuration is most likely to have changed.
func (s *server) DidSave(ctx context.Context, _ *protocol.DidSaveTextDocumentParams) error {
	return s.DidChangeWatchedFiles(ctx, nil)
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.explanations.clear()
	s.builds.Clear()
	s.update("", func(*document) *document { return nil })
	return nil
}

func (s *server) DidClose(ctx context.Context, p *protocol.DidCloseTextDocumentParams) error {
	s.update(p.TextDocument.URI, func(*document) *document { return nil })
	return s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: p.TextDocument.URI, Diagnostics: []protocol.Diagnostic{}})
}

// update replaces a document, or closes it for nil. That makes all the open documents stale, and the running check.
func (s *server) update(name uri.URI, change func(old *document) *document) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stale = nil
	if next := change(s.documents[name]); next != nil {
		s.documents[name], s.stale = next, []uri.URI{name}
	} else {
		delete(s.documents, name)
	}
	for other := range s.documents {
		if other != name {
			s.stale = append(s.stale, other)
		}
	}
	s.cancel()
	s.current, s.cancel = context.WithCancel(context.Background())
	signal(s.wake)
}

func (s *server) cancelWork() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancel()
}

// untilNextEdit is the context for work whose result only holds for the present texts.
func (s *server) untilNextEdit() context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

// open is a document as it is now, with the result of its last check. It is nil if the document is not open.
func (s *server) open(name uri.URI) *document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.documents[name]
}

// optionsFor reads a document's file, with the unsaved text of all that are open.
func (s *server) optionsFor(d *document) (kubelore.CheckOptions, error) {
	options, err := s.options(d.path)
	options.Paths, options.Reading.AllowEmpty, options.Reading.SkipOthers = []string{d.path}, true, true
	options.Reading.Unsaved, options.Reading.Memory = map[string][]byte{}, &s.builds
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, open := range s.documents {
		options.Reading.Unsaved[open.path] = []byte(open.text)
	}
	options.Reading.Unsaved[d.path] = []byte(d.text)
	return options, err
}
