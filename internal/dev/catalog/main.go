// Command catalog writes the generated files of internal/schema/catalog/data. See CONTRIBUTING.md.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

const usage = `usage: go run ./internal/dev/catalog [-data DIR] COMMAND

  build FOLDER      rebuild the types of every release from FOLDER/v1.NN.json[.gz]
  add RELEASE FILE  add or replace one release from its OpenAPI file, and print what to review
  infer RELEASE     the same from the Go modules in go.mod, for a release that has no file yet
  next              print the release that add should be given next`

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("catalog", flag.ContinueOnError)
	dir := flags.String("data", filepath.Join("internal", "schema", "catalog", "data"), "the catalog's folder")
	if err := flags.Parse(args); err != nil {
		return err
	}
	c, err := load(*dir)
	if err != nil {
		return err
	}
	switch args = flags.Args(); {
	case len(args) == 2 && args[0] == "build":
		c, err = build(c, args[1])
	case len(args) == 3 && args[0] == "add":
		c, err = add(c, args[1], args[2], out)
	case len(args) == 2 && args[0] == "infer":
		c, err = infer(c, args[1], *dir, out)
	case len(args) == 1 && args[0] == "next":
		_, err = fmt.Fprintln(out, c.Latest()+1)
		return err
	default:
		err = errors.New(usage)
	}
	if err != nil {
		return err
	}
	for name, content := range c.Generated() {
		if err := os.WriteFile(filepath.Join(*dir, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func load(dir string) (*catalog.Catalog, error) {
	types, err := os.ReadFile(filepath.Join(dir, "types.txt"))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	return catalog.Load(os.DirFS(dir), string(types))
}

func infer(c *catalog.Catalog, release, dir string, out io.Writer) (*catalog.Catalog, error) {
	r, err := finding.ParseRelease(release)
	if err != nil {
		return nil, err
	}
	if r <= c.Latest() {
		return nil, fmt.Errorf("%s is already built from an OpenAPI file, which is the better source", r)
	}
	doc, facts, err := fromGo(context.Background(), c, r)
	if err != nil {
		return nil, err
	}
	// Rows for earlier releases stay, since a real file does not replace them.
	path := filepath.Join(dir, "markers.tsv")
	table, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	earlier := slices.DeleteFunc(slices.Collect(bytes.Lines(table)), func(row []byte) bool { return bytes.Contains(row, []byte("\t"+release+"-\t")) })
	if err := os.WriteFile(path, bytes.Join(append(earlier, facts), nil), 0o600); err != nil {
		return nil, err
	}
	if c, err = load(dir); err != nil {
		return nil, err
	}
	c = c.WithRelease(r, doc)
	c.FromGo |= r.Set()
	_, err = io.WriteString(out, review(c, r, doc))
	return c, err
}

func build(c *catalog.Catalog, folder string) (*catalog.Catalog, error) {
	for r := range (c.All &^ c.FromGo).All() { // Each replaces all that the catalog had for it.
		path := filepath.Join(folder, "v"+r.String()+".json")
		if _, err := os.Stat(path); err != nil {
			path += ".gz"
		}
		doc, err := parseFile(path)
		if err != nil {
			return nil, err
		}
		c = c.WithTypes(r, doc)
	}
	return c, nil
}

func add(c *catalog.Catalog, release, path string, out io.Writer) (*catalog.Catalog, error) {
	r, err := finding.ParseRelease(release)
	if err != nil {
		return nil, err
	}
	doc, err := parseFile(path)
	if err != nil {
		return nil, err
	}
	c = c.WithRelease(r, doc)
	if pod := c.API("v1", "Pod"); pod == nil || !pod.On.Has(r) {
		return nil, fmt.Errorf("%s: has no v1 Pod, so it is not the OpenAPI file of a whole release", path)
	}
	_, err = io.WriteString(out, review(c, r, doc))
	return c, err
}

func parseFile(path string) (*openapi.Document, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return openapi.Parse(path, content)
}
