package kustomize

import (
	"net/url"
	"regexp"
	"strings"
)

func withoutCredentials(reference string) string {
	reference, _, _ = strings.Cut(reference, "?")
	if address, err := url.Parse(strings.TrimPrefix(reference, "git::")); err == nil && address.User != nil {
		address.User = nil
		return address.String()
	}
	return reference
}

// withoutValues cuts what kustomize quotes of its input, which may be a Secret: whole patches, literals and objects.
func withoutValues(message string) string {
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
		{`evalsymlink failure on '([^']*)' : lstat [^:]*`, "$1"},
	} {
		message = regexp.MustCompile(quoted.pattern).ReplaceAllString(message, quoted.with)
	}
	if strings.Contains(message, "--enable-helm") {
		return "it uses helmCharts; pipe in the output of kustomize build --enable-helm"
	}
	if strings.Contains(message, "is not in or below") {
		message += "; pass --load-outside-root if your builds allow that"
	}
	return message
}
