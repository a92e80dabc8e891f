package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// The address under which a generated repository knows itself, and the file that has its deployer.
const (
	ownURL       = "https://git.example.com/shop.git"
	deployerFile = "deploy/web.yaml"
)

// repository is one generated input, and the source of the choices that made it.
type repository struct {
	*rand.Rand
	seed  uint64
	files map[string]string
	links map[string]string

	// texts are what the manifests may have as the value of a label, an annotation or a setting.
	texts []string
}

func newRepository(seed uint64) *repository {
	return &repository{
		Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed, files: map[string]string{}, links: map[string]string{},
		texts: []string{"fast", `"010"`, `"a: b"`, `"on"`},
	}
}

func (r *repository) oneIn(n int) bool { return r.IntN(n) == 0 }

func (r *repository) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

// rarely gives a text once in some times, and otherwise "".
func (r *repository) rarely(n int, text string) string {
	if r.oneIn(n) {
		return text
	}
	return ""
}

// some takes each choice one time in three, in a random order.
func (r *repository) some(choices ...string) (taken []string) {
	for _, i := range r.Perm(len(choices)) {
		if choices[i] != "" && r.oneIn(3) {
			taken = append(taken, choices[i])
		}
	}
	return taken
}

// entries joins the entries of a YAML map or list in flow style, leaving out empty ones.
func entries(all ...string) string {
	var kept []string
	for _, entry := range all {
		if entry != "" {
			kept = append(kept, entry)
		}
	}
	return strings.Join(kept, ", ")
}

func (r *repository) someOf(choices ...string) string { return entries(r.some(choices...)...) }

// atLeastOne is someOf that is never empty.
func (r *repository) atLeastOne(choices ...string) string {
	for {
		if taken := r.someOf(choices...); taken != "" {
			return taken
		}
	}
}

// addRarely adds a file once in some times.
func (r *repository) addRarely(n int, name, text string) {
	if r.oneIn(n) {
		r.files[name] = text
	}
}

// digest changes whenever the generator gives other files for the seed.
func (r *repository) digest() string { return shortDigest(fmt.Sprint(r.files, r.links)) }

func shortDigest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// write makes the repository a checkout in a directory, without a commit.
func (r *repository) write(dir string) (err error) {
	place := func(name string) string {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o750))
		return path
	}
	place(".git/HEAD")
	for name, text := range r.files {
		path := place(name)
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o600))
	}
	for name, target := range r.links {
		path := place(name)
		err = errors.Join(err, os.Symlink(target, path))
	}
	return err
}
