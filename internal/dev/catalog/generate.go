package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"
)

// apiPackages hold the types of a release. They are ordinary dependencies of this module.
var apiPackages = []string{
	"k8s.io/api/...",
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1",
	"k8s.io/kube-aggregator/pkg/apis/apiregistration/v1",
	"k8s.io/apimachinery/pkg/apis/meta/v1",
	"k8s.io/apimachinery/pkg/api/resource",
	"k8s.io/apimachinery/pkg/runtime",
	"k8s.io/apimachinery/pkg/util/intstr",
	"k8s.io/apimachinery/pkg/version",
}

type goPackage struct{ path, dir string }

func goCommand(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, stderr.Bytes())
	}
	return out, nil
}

func listPackages(ctx context.Context) ([]goPackage, error) {
	out, err := goCommand(ctx, append([]string{"list", "-f", "{{.ImportPath}} {{.Dir}}"}, apiPackages...)...)
	var packages []goPackage
	for line := range strings.Lines(string(out)) {
		if path, dir, _ := strings.Cut(strings.TrimSpace(line), " "); path != "k8s.io/api" {
			packages = append(packages, goPackage{path, dir})
		}
	}
	return packages, err
}

// printDefinitions is a program that prints what kube-openapi's generator wrote beside it.
const printDefinitions = `package main

import (
	"encoding/json"
	"os"

	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

func main() {
	schemas := map[string]spec.Schema{}
	for name, d := range GetOpenAPIDefinitions(func(name string) spec.Ref { return spec.MustCreateRef("#/definitions/" + name) }) {
		schemas[name] = d.Schema
		if v2, ok := d.Schema.Extensions[common.ExtensionV2Schema].(common.OpenAPIDefinition); ok {
			schemas[name] = v2.Schema
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(schemas); err != nil {
		panic(err)
	}
}
`

// generateDefinitions runs the generator that Kubernetes itself uses, so that equal comments give equal descriptions.
func generateDefinitions(ctx context.Context, packages []goPackage) (definitions map[string]spec.Schema, err error) {
	temp, err := os.MkdirTemp("", "kubelore-catalog-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(temp)) }()
	dir := filepath.Join(temp, "main") // The generator names the package after its folder.
	args := []string{
		"tool", "openapi-gen", "--output-dir", dir, "--output-pkg", "example.com/main",
		"--output-file", "definitions.go", "--report-filename", filepath.Join(temp, "report"),
	}
	for _, p := range packages {
		args = append(args, p.path)
	}
	if _, err := goCommand(ctx, args...); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(printDefinitions), 0o600); err != nil {
		return nil, err
	}
	out, err := goCommand(ctx, "run", "-gcflags=-N -l", filepath.Join(dir, "main.go"), filepath.Join(dir, "definitions.go"))
	if err != nil {
		return nil, err
	}
	return definitions, json.Unmarshal(out, &definitions)
}
