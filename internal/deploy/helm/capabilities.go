package helm

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/walk"
)

// Helm's --api-versions only adds to the versions that Helm was built with, so offline a chart is told that every
// release has both policy/v1 and policy/v1beta1. A chart that asks for such a version is therefore rendered
// from a copy in which the question has this suffix, which only we supply.
const servedSuffix = "/Served"

// question matches a chart's test for a bare version of one of Kubernetes' own groups.
var question = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`APIVersions\.Has\s+"((?:[a-z]+|[a-z.]+\.k8s\.io)/v[0-9a-z]+)"`)
})

// noteQuestions collects the versions that a template asks for.
func (h *runner) noteQuestions(template []byte) error {
	for _, match := range question().FindAllSubmatch(template, -1) {
		h.asked = append(h.asked, string(match[1]))
	}
	for line := range bytes.Lines(template) {
		if bytes.Contains(line, []byte("APIVersions")) || bytes.Contains(line, []byte("lookup ")) {
			h.conditions = append(h.conditions, string(line))
		}
	}
	return nil
}

func (h *runner) isAlwaysServed(name string) bool {
	for release := range h.options.Targets.All() {
		if !slices.Contains(h.options.APIs(release), name) {
			return false
		}
	}
	return true
}

func isTemplate(relative string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(relative), "/"), "templates")
}

func (h *runner) copyRewording(p part) error {
	return eachFile(p.from, h.fenceOf(p), func(relative string, file io.Reader) error {
		data, err := readLimited(file)
		if err != nil {
			return err
		}
		if edited, ok := h.options.Files.Edited[walk.RealPath(filepath.Join(p.from, relative))]; ok {
			data = edited
		}
		if isTemplate(relative) {
			data = question().ReplaceAllFunc(data, func(match []byte) []byte {
				if !slices.Contains(h.asked, string(question().FindSubmatch(match)[1])) {
					return match
				}
				return slices.Concat(match[:len(match)-1], []byte(servedSuffix+`"`))
			})
		}
		target := filepath.Join(h.dir, p.into, relative)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o600)
	})
}
