package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editorFigures are medians in seconds, and peaks in megabytes.
type editorFigures struct {
	diagnostics, hover, completion float64
	earlyMemory, lateMemory        float64
}

const edits = 1000

// editor measures the language server on a HelmRelease of the Flux repository.
func (b *bench) editor() []row {
	whole := b.kubelore("check", *checkout).called("a whole `check`").needing(given("repository"))
	var once sync.Once
	var figures editorFigures
	var err error
	figure := func(g gauge, value *float64) *command {
		return &command{args: []string{"lsp"}, lacks: whole.lacks, perform: func(ctx context.Context, cost map[gauge]float64) error {
			once.Do(func() { figures, err = b.editSession(ctx) })
			cost[g] = *value
			return err
		}}
	}
	return []row{
		{"Diagnostics after an edit", wall, figure(wall, &figures.diagnostics), whole, atMost(0.1)},
		{"Hover", wall, figure(wall, &figures.hover), whole, atMost(0.01)},
		{"Completion", wall, figure(wall, &figures.completion), whole, atMost(0.01)},
		{"The last 200 of 1,000 edits", memory, figure(memory, &figures.lateMemory), figure(memory, &figures.earlyMemory).called("the first 200"), atMost(1.05)},
	}
}

// editorClient is the least of an editor: it has one document, and waits for each answer.
type editorClient struct {
	protocol.UnimplementedClient
	published chan struct{}
}

func (c *editorClient) PublishDiagnostics(context.Context, *protocol.PublishDiagnosticsParams) error {
	c.published <- struct{}{}
	return nil
}

func (b *bench) editSession(ctx context.Context) (figures editorFigures, err error) {
	path, err := middleFile(*checkout, "\nkind: HelmRelease", "\n  interval: ")
	if err != nil {
		return figures, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return figures, err
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, b.program, "lsp")
	cmd.Env = append(os.Environ(), b.kubelore("lsp").env...)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return figures, err
	}
	client := &editorClient{published: make(chan struct{}, 1)}
	_, conn, server := protocol.NewClient(ctx, client, jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	defer func() { err = errors.Join(err, server.Shutdown(ctx), server.Exit(ctx), cmd.Wait()) }()
	await := func(err error) error {
		select {
		case <-client.published:
			return err
		case <-conn.Done():
			return errors.New("the server has ended")
		}
	}
	before, after, _ := strings.Cut(string(data), "\n  interval: ")
	_, after, _ = strings.Cut(after, "\n")
	document := protocol.TextDocumentIdentifier{URI: uri.File(path)}
	at := protocol.TextDocumentPositionParams{TextDocument: document, Position: protocol.Position{Line: uint32(strings.Count(before, "\n") + 1), Character: 5}}
	_, err = server.Initialize(ctx, &protocol.InitializeParams{})
	err = errors.Join(err, await(server.DidOpen(ctx, &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: document.URI, Text: string(data)}})))
	var diagnostics, hovers, completions []float64
	timed := func(times *[]float64, step func() error) {
		start := time.Now()
		err = errors.Join(err, step())
		*times = append(*times, time.Since(start).Seconds())
	}
	for n := 1; n <= edits && err == nil; n++ {
		timed(&diagnostics, func() error {
			return await(server.DidChange(ctx, &protocol.DidChangeTextDocumentParams{
				TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: document, Version: int32(n)},
				ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: fmt.Sprintf("%s\n  interval: %dm\n%s", before, n, after)}},
			}))
		})
		timed(&hovers, func() error { return errorOf(server.Hover(ctx, &protocol.HoverParams{TextDocumentPositionParams: at})) })
		timed(&completions, func() error {
			return errorOf(server.Completion(ctx, &protocol.CompletionParams{TextDocumentPositionParams: at}))
		})
		if n <= edits/5 {
			figures.earlyMemory = max(figures.earlyMemory, residentMegabytes(cmd.Process.Pid))
		} else if n > edits-edits/5 {
			figures.lateMemory = max(figures.lateMemory, residentMegabytes(cmd.Process.Pid))
		}
	}
	figures.diagnostics, figures.hover, figures.completion = median(diagnostics), median(hovers), median(completions)
	return figures, err
}

func errorOf[Result any](_ Result, err error) error { return err }

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// residentMegabytes is known only on Linux.
func residentMegabytes(pid int) float64 {
	var total, resident int
	status, _ := os.ReadFile(filepath.Join("/proc", fmt.Sprint(pid), "statm")) // Scanning nothing fails too.
	if _, err := fmt.Sscan(string(status), &total, &resident); err != nil {
		return math.NaN()
	}
	return float64(resident*os.Getpagesize()) / 1e6
}
