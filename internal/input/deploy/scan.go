package deploy

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const (
	blockBytes   = 256 << 10 // a larger file is looked through a block at a time, and not kept
	textBudget   = 12 << 20  // how much of the files is kept
	mostRendered = 16 << 20  // a larger file is taken for plain manifests
	mostKept     = 50_000    // among more files none is kept, since their names already take much memory
)

// scanAll looks into the files on all cores, and returns those that are more than plain manifests.
func scanAll(files []File) []*file {
	const share = 256
	found := make([][]*file, (len(files)+share-1)/share)
	var next, kept atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(found)) {
		group.Go(func() {
			block := make([]byte, blockBytes)
			for n := next.Add(1) - 1; n < int64(len(found)); n = next.Add(1) - 1 {
				for i := int(n) * share; i < min(int(n+1)*share, len(files)); i++ {
					f := file{File: &files[i]}
					text := f.scan(block)
					if f.InFocus && len(text) > 0 && len(files) <= mostKept && kept.Add(int64(len(text))) <= textBudget {
						f.Text = bytes.Clone(text)
					}
					if f.marks != 0 || f.kustomization != nil || f.isChart() {
						found[n] = append(found[n], new(f))
					}
				}
			}
		})
	}
	group.Wait()
	return slices.Concat(found...)
}

// scan marks a file, and returns its text if it has read that. What cannot be read is left to its check, which says why.
func (f *file) scan(block []byte) []byte {
	text := f.read(block)
	f.marks = marksIn(text)
	if kustomize.IsFile(f.Path) {
		f.kustomization = kustomizationIn(text)
	}
	if !f.InFocus && hasAny(text, admissionWords) {
		f.marks |= admits
	}
	return text
}

var (
	admissionWords = []string{"pod-security.kubernetes.io/", "ValidatingAdmissionPolicy"}
	deployerWords  = []string{"fluxcd.", "argoproj.io/v", "\x00"} // The last is in all of UTF-16.
)

func hasAny(text []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// read gives nothing for a large file that has none of the words that marks go by.
func (f *file) read(block []byte) []byte {
	if f.Pipe {
		return nil
	}
	// With this flag the runtime does not switch it on and off again, which is four of the nine calls for a small file.
	opened, err := os.OpenFile(f.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = opened.Close() }()
	n, err := io.ReadFull(opened, block)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return block[:n]
	} else if info, _ := opened.Stat(); err != nil || info == nil || info.Size() > mostRendered {
		return nil
	}
	const overlap = 32
	for !kustomize.IsFile(f.Path) && !hasAny(block[:n], deployerWords) && (f.InFocus || !hasAny(block[:n], admissionWords)) {
		if err != nil {
			return nil
		}
		copy(block, block[n-overlap:n])
		n, err = io.ReadFull(opened, block[overlap:])
		n += overlap
	}
	text, _ := os.ReadFile(f.Path)
	return text
}

func marksIn(text []byte) (m marks) {
	if bytes.IndexByte(text[:min(len(text), 8)], 0) >= 0 { // UTF-16
		for chunk := range tree.Chunks(text) {
			m |= marksOfUTF8(chunk.Text)
		}
		return m
	}
	return marksOfUTF8(text)
}

func marksOfUTF8(text []byte) (m marks) {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if has("argoproj.io/v") && has("Application") {
		m |= deploys
	}
	if !has("fluxcd.") {
		return m
	}
	for word, mark := range map[string]marks{
		"kustomize.toolkit.fluxcd.io/v": deploys, "FluxInstance": deploys, "helm.toolkit.fluxcd.io/v": releases,
		"source.toolkit.fluxcd.io/v": sources, "source.extensions.fluxcd.io/v": sources, "postBuild": substitutes,
	} {
		if has(word) {
			m |= mark
		}
	}
	return m
}

// kustomizationIn gives an empty one for a text that does not parse, so that a build says why.
func kustomizationIn(text []byte) *kustomize.Kustomization {
	k, err := kustomize.Parse(text)
	if err != nil && !errors.Is(err, kustomize.ErrOther) {
		return &kustomize.Kustomization{}
	}
	return k
}
