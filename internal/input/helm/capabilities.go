package helm

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/fence"
)

// Helm's --api-versions only adds to the versions that Helm was built with, so offline a chart is told that every
// release has both policy/v1 and policy/v1beta1. A chart that asks for such a version is therefore rendered
// from a copy in which the question has this suffix, which only we supply.
const servedSuffix = "/Served"

// question matches a chart's test for a bare version of one of Kubernetes' own groups.
var question = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`APIVersions\.Has\s+"((?:[a-z]+|[a-z.]+\.k8s\.io)/v[0-9a-z]+)"`)
})

// unservedQuestions lists the versions that a chart's templates ask for, and that some target does not serve.
func unservedQuestions(dir string, options Options) []string {
	var asked []string
	err := eachFile(dir, options.Fence, func(relative string, file io.Reader) error {
		if isTemplate(relative) {
			data, _ := readLimited(file)
			for _, match := range question().FindAllSubmatch(data, -1) {
				asked = append(asked, string(match[1]))
			}
		}
		return nil
	})
	if err != nil {
		return nil // Helm will say what cannot be read.
	}
	slices.Sort(asked)
	return slices.DeleteFunc(slices.Compact(asked), func(name string) bool {
		for release := range options.Targets.All() {
			if !slices.Contains(options.APIs(release), name) {
				return false
			}
		}
		return true
	})
}

func isTemplate(relative string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(relative), "/"), "templates")
}

func copyRewording(from, to string, within fence.Fence, asked []string) error {
	return eachFile(from, within, func(relative string, file io.Reader) error {
		data, err := readLimited(file)
		if err != nil {
			return err
		}
		if isTemplate(relative) {
			data = question().ReplaceAllFunc(data, func(match []byte) []byte {
				if !slices.Contains(asked, string(question().FindSubmatch(match)[1])) {
					return match
				}
				return slices.Concat(match[:len(match)-1], []byte(servedSuffix+`"`))
			})
		}
		target := filepath.Join(to, relative)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o600)
	})
}
