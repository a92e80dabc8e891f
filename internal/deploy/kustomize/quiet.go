package kustomize

import (
	"io"
	"log"
	"os"
)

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
