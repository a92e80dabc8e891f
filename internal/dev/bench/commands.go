package main

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
)

// bench makes the commands to measure, and their inputs.
type bench struct {
	workspace
	program, self string
	written       *corpus
	lists         int // that forEach has written
}

// prepare builds kubelore, and gives kubeconform local schemas so that it downloads nothing.
func (b *bench) prepare(ctx context.Context) (err error) {
	b.self, err = os.Executable()
	if err != nil {
		return err
	}
	var steps []*command
	if b.program == "" {
		b.program = b.path("kubelore")
		steps = append(steps, &command{args: []string{"go", "build", "-o", b.program, "./cmd/kubelore"}})
	}
	return measure(ctx, append(steps, b.kubelore("docs", "1.34", "-o", "jsonschema", "--out", b.path("schemas"))), 1)
}

func (b *bench) kubelore(args ...string) *command {
	return &command{
		args: append([]string{b.program}, args...), findings: args[0] == "check",
		env: []string{"KUBELORE_CACHE_DIR=" + b.path("cache")}, // What the user has pulled would be read.
	}
}

func (b *bench) kubeconform(paths ...string) *command {
	c := &command{name: "kubeconform", findings: true, args: append([]string{
		"kubeconform", "-strict", "-ignore-missing-schemas", "-n", strconv.Itoa(max(4, runtime.NumCPU())),
		"-schema-location", filepath.Join(b.path("schemas"), "{{.Group}}", "{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"),
	}, paths...)}
	return c.needing(installed("kubeconform"))
}

// installed says why a program cannot be run, or is "".
func installed(program string) string {
	if _, err := exec.LookPath(program); err != nil {
		return program + " is not on PATH"
	}
	return ""
}

// given says why what a flag names cannot be read, or is "".
func given(name string, within ...string) string {
	root := flag.Lookup(name).Value.String()
	if root == "" {
		return "it needs -" + name
	}
	path := filepath.Join(append([]string{root}, within...)...)
	if _, err := os.Stat(path); err != nil {
		return path + " is absent"
	}
	return ""
}
