package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// corpus is public manifests, repeated.
type corpus struct {
	origin                      string
	documents, fileCount, bytes int

	seeds  []string
	copies int
}

func (b *bench) corpus() *corpus {
	if b.written != nil {
		return b.written
	}
	c := &corpus{origin: *from}
	if given("from") != "" {
		c.origin = filepath.Join("testdata", "conformance", "valid")
	}
	seeds, perCopy, err := readSeeds(c.origin)
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return c
	}
	c.seeds, c.copies = seeds, (*documents+perCopy-1)/perCopy
	c.documents, c.fileCount, c.bytes = c.copies*perCopy, c.copies*len(seeds), c.copies*len(strings.Join(seeds, ""))
	b.written = c
	return c
}

// corpusAsFiles writes the corpus some times over, and returns the folder of all and that of the first.
func (b *bench) corpusAsFiles(times int) (all, first string) {
	c := b.corpus()
	for n := range times * c.copies {
		for i, seed := range c.seeds {
			b.write(fmt.Sprintf("files/%d/%d/%d.yaml", n/c.copies, n%c.copies, i), once(seed))
		}
	}
	return b.path("files"), b.path("files/0")
}

func (b *bench) corpusAsStream(times int) string {
	c := b.corpus()
	return b.write(fmt.Sprintf("stream-%d.yaml", times), part{times * c.copies, strings.Join(c.seeds, "\n---\n") + "\n---\n"})
}

// readSeeds takes the YAML files that hold nothing but objects, since kubeconform stops at a template.
func readSeeds(dir string) (seeds []string, documents int, err error) {
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); err != nil || entry.IsDir() || (extension != ".yaml" && extension != ".yml") {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		entries := manifest.ReadAll(data)
		if len(entries) > 0 && !slices.ContainsFunc(entries, func(e manifest.Entry) bool { return e.Class != manifest.Object }) {
			seeds, documents = append(seeds, string(data)), documents+len(entries)
		}
		return nil
	})
	if err == nil && documents == 0 {
		err = fmt.Errorf("%s holds no manifest", dir)
	}
	return seeds, documents, err
}
