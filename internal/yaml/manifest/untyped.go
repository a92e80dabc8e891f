package manifest

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// HasLostItsType reports whether a document with neither apiVersion nor kind is plainly a manifest all the same:
// it has both keys in another case, or has the metadata and the body of an object.
func (e *Entry) HasLostItsType() bool {
	find := func(key string) *tree.Node {
		entries := e.Root.Entries()
		if i := slices.IndexFunc(entries, func(n tree.Node) bool { return strings.EqualFold(n.Key, key) }); i >= 0 {
			return &entries[i]
		}
		return nil
	}
	apiVersion := find("apiVersion").Str()
	if find("kind").Str() != "" && versionLike().MatchString(apiVersion) && !isToolVersion(apiVersion) {
		return true
	}
	metadata := e.Root.Get("metadata")
	if metadata.Get("name").Str() == "" && metadata.Get("generateName").Str() == "" {
		return false
	}
	isBody := func(n tree.Node) bool { return slices.Contains(bodyKeys, n.Key) }
	isForeign := func(n tree.Node) bool {
		return strings.HasSuffix(strings.ToLower(n.Key), "version") && n.Text != apiVersion
	}
	entries := e.Root.Entries()
	return len(entries) == 1 || slices.ContainsFunc(entries, isBody) && !slices.ContainsFunc(entries, isForeign)
}

// bodyKeys stand beside metadata in objects of the built-in kinds.
var bodyKeys = strings.Fields(`spec data stringData binaryData rules roleRef subjects webhooks provisioner subsets endpoints
	aggregationRule imagePullSecrets automountServiceAccountToken`)

// HoldsObject reports whether a file has an object for an API server. Kubectl then needs all its other documents to be objects too.
func HoldsObject(path string, file io.Reader) bool {
	isObject := func(e Entry) bool {
		return e.Class == Object && e.ForTool() == "" && !isToolVersion(e.APIVersion) && !e.IsSettings(path)
	}
	for splitter := tree.Split(file); ; {
		chunk, err := splitter.Next()
		if err != nil {
			return false
		}
		if bytes.Contains(chunk.Text, []byte("apiVersion")) && slices.ContainsFunc(Read(chunk), isObject) {
			return true
		}
	}
}
