package kustomize

import (
	"io"
	"log"
	"os"
	"sync"
	"sync/atomic"

	"sigs.k8s.io/kustomize/kyaml/openapi"
)

// Kustomize keeps the schema by which it merges lists in a global, which it loads when a build first needs it.
// Builds that use the standard schema run side by side once it is loaded. A build that sets its own runs alone.
var (
	schemaLock     sync.RWMutex
	isSchemaLoaded atomic.Bool
)

// Prepare loads the standard schema, so that builds can run side by side. That takes longer than a few small builds do,
// and most of those never need the schema.
func Prepare() {
	if isSchemaLoaded.Load() {
		return
	}
	schemaLock.Lock()
	defer schemaLock.Unlock()
	openapi.Schema()
	isSchemaLoaded.Store(true)
}

func shareSchema() (unlock func()) {
	if !isSchemaLoaded.Load() {
		schemaLock.Lock()
		return schemaLock.Unlock
	}
	schemaLock.RLock()
	return schemaLock.RUnlock
}

func ownSchema() (unlock func()) {
	schemaLock.Lock()
	openapi.ResetOpenAPI()
	return func() {
		openapi.ResetOpenAPI()
		openapi.Schema()
		schemaLock.Unlock()
	}
}

// OwnsStderr is set by a program that writes to a copy of os.Stderr, and lets nothing else run beside a rendering.
var OwnsStderr bool

// Quiet keeps kustomize's remarks on deprecated fields, which name no file, off stderr until restore is called.
// They go straight to the global, so nothing can be done unless OwnsStderr is set.
func Quiet() (restore func()) {
	if !OwnsStderr {
		return func() {}
	}
	stderr, logged := os.Stderr, log.Writer()
	os.Stderr = nil // A write to it fails, and kustomize does not look.
	log.SetOutput(io.Discard)
	return func() {
		os.Stderr = stderr
		log.SetOutput(logged)
	}
}
