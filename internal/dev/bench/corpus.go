package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

type corpus struct {
	origin                      string
	documents, fileCount, bytes int

	files, stream, tenfoldFiles, tenfoldStream, deployment, monitor string
}

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: web
        image: web:1
        ports:
        - containerPort: 8080
`

// monitor is of a kind with a long history.
const monitor = `apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  endpoints:
  - port: metrics
    interval: 30s
    relabelings:
    - {action: replace, sourceLabels: [pod], targetLabel: instance}
`

func buildCorpus(dir, origin string, documents int) (c corpus, err error) {
	if _, err := os.Stat(origin); err != nil {
		origin = filepath.Join("testdata", "conformance", "valid")
	}
	c = corpus{
		origin: origin, tenfoldFiles: filepath.Join(dir, "files"), files: filepath.Join(dir, "files", "0"),
		stream: filepath.Join(dir, "stream.yaml"), tenfoldStream: filepath.Join(dir, "tenfold.yaml"), deployment: filepath.Join(dir, "deployment.yaml"),
		monitor: filepath.Join(dir, "monitor.yaml"),
	}
	seeds, perCopy, err := readSeeds(origin)
	if err != nil {
		return c, err
	}
	copies := (documents + perCopy - 1) / perCopy
	once := append(bytes.Join(seeds, []byte("\n---\n")), "\n---\n"...)
	c.documents, c.fileCount, c.bytes = copies*perCopy, copies*len(seeds), copies*len(once)
	for tenth := range 10 {
		for n := range copies {
			if err := writeCopy(filepath.Join(c.tenfoldFiles, strconv.Itoa(tenth), strconv.Itoa(n)), seeds); err != nil {
				return c, err
			}
		}
	}
	return c, errors.Join(repeat(c.stream, once, copies), repeat(c.tenfoldStream, once, 10*copies),
		repeat(c.deployment, []byte(deployment), 1), repeat(c.monitor, []byte(monitor), 1))
}

func writeCopy(dir string, seeds [][]byte) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	for i, seed := range seeds {
		if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)+".yaml"), seed, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// repeat holds little in memory, since a child's peak is never reported below its parent's.
func repeat(path string, text []byte, times int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	for n := 0; n < times && err == nil; n++ {
		_, err = file.Write(text)
	}
	return errors.Join(err, file.Close())
}

// readSeeds takes the YAML files that hold nothing but objects, since kubeconform stops at a template.
func readSeeds(dir string) (seeds [][]byte, documents int, err error) {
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
			seeds, documents = append(seeds, data), documents+len(entries)
		}
		return nil
	})
	if err == nil && documents == 0 {
		err = fmt.Errorf("%s holds no manifest", dir)
	}
	return seeds, documents, err
}

// parseAlone is the floor: it reads the files, and parses them to nodes with the library that check uses.
func parseAlone(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for decoder := yaml.NewDecoder(bytes.NewReader(data)); err == nil; {
			err = decoder.Decode(new(yaml.Node))
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return fmt.Errorf("%s: %w", path, err)
	})
}
