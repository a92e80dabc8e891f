package kustomize

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/secret"
)

func withoutCredentials(reference string) string {
	reference, _, _ = strings.Cut(reference, "?")
	if address, err := url.Parse(strings.TrimPrefix(reference, "git::")); err == nil && address.User != nil {
		address.User = nil
		return address.String()
	}
	return reference
}

// message is kustomize's complaint, without anything that is secret in the files that it read.
func (b *build) message(err error) string {
	filter := secret.NewFilter(shortened(strings.ReplaceAll(err.Error(), b.Dir, b.Files.Name(b.Dir))))
	for _, path := range b.read {
		if file, err := b.Files.Load(path); err == nil {
			filter.Public(path + " " + file.Name)
			filter.Manifests(file.Data)
		}
	}
	for path, data := range b.made {
		filter.Public(path)
		filter.Manifests(data)
	}
	if b.Overlay != nil {
		for _, p := range b.Overlay.Patches {
			filter.Manifests([]byte(p.Patch))
		}
	}
	return filter.String()
}

// shortened cuts what kustomize repeats, and what it prints of whole patches, literals and objects in Go's notation.
func shortened(message string) string {
	for _, quoted := range []struct{ pattern, with string }{
		{"(?s)`.*`", "…"},
		{`(?s)\[patch: ".*"\]`, "[an inline patch]"},
		{`(?s)literal sources? .*`, "a literal is not KEY=VALUE, or repeats a key"},
		{`(?s)(env source files: \[[^\]]*\]).*(utf8|valid key).*`, "$1: a line is not KEY=VALUE in UTF-8"},
		{`(?s)(map\[|\{|\n|\\n|node contents|in object|with value|value: |testing value).*`, "…"},
		// It tries each resource as a file and then as a directory, and reports both.
		{`accumulation err='accumulating resources from '[^']*': ('[^']*' must resolve to a file|read [^']* is a directory)': `, ""},
		{`': must build at directory: .*`, ""},
		{`accumulating (resources|components): |accumulation err='|recursed accumulation of path '[^']*': `, ""},
	} {
		message = regexp.MustCompile(quoted.pattern).ReplaceAllString(message, quoted.with)
	}
	return message
}
