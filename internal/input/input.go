// Package input is what reading hands to judging: streams of documents, each with where it came from.
// The packages beneath it open SOURCEs, and find and render what a repository deploys.
package input

import (
	"bytes"
	"io"

	"github.com/kubelore/kubelore/finding"
)

// Stream is one stream of documents. Its fields, Origin apart, are those of check.Input.
type Stream struct {
	Name       string
	Open       func() (io.ReadCloser, error) // nil for the file at Name
	Walked     bool
	Patch      bool
	Unfinished bool
	Skip       string
	Rendered   *Rendering
	Delivery   *Delivery
	Origin     Origin
}

// Delivery is as check.Delivery.
type Delivery struct {
	Sites                []Site
	Apply                string
	Replace, Force, Helm bool
}

// Site is check.Site, to which it converts.
type Site struct{ Rendering, Cluster, Namespace string }

// FluxCluster opens the name of a cluster that is known by the file from which Flux starts.
const FluxCluster = "flux:"

// ArgoCluster opens the name of a cluster that is known by the destination of an Application.
const ArgoCluster = "argo:"

// Origin says where a stream's text is kept, and so whether it can be edited.
type Origin uint8

// The origins.
const (
	WholeFile Origin = iota
	InMemory         // a part of a file, or what a renderer made
	Stdin
)

// Rendering is check.Rendering, to which it converts.
type Rendering struct {
	Err         error
	Releases    finding.Releases
	Index, Line int
	Trace       func(*finding.Finding) bool

	PassPlaceholders bool
	Incomplete       bool
	Finding          *finding.Finding
}

// Bytes is a stream that is already in memory.
func Bytes(name string, data []byte) Stream {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	return Stream{Name: name, Open: open, Origin: InMemory}
}

// Failure stands for a rendering that could not be made.
func Failure(name string, err error) Stream {
	return Stream{Name: name, Rendered: &Rendering{Err: err}, Origin: InMemory}
}
