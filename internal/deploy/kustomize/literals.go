package kustomize

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// withoutMisplacedLiterals hides the value of a KEY=VALUE that stands among the files of a secretGenerator. Kustomize takes
// it for the name of a file or an address, and a failure then quotes it.
func (b *build) withoutMisplacedLiterals(failure object.Failure) object.Failure {
	filter, hasLiterals := secret.NewFilter(failure.Err.Error()), false
	for _, s := range b.settings {
		object.Find(field(s.node, "secretGenerator"), func(n *tree.Node) bool {
			key, value, assigns := strings.Cut(n.Str(), "=")
			if assigns && n.Parent.Key != "literals" && !looksLikeFile(value) {
				hasLiterals = true
				filter.Public(key)
				for _, spelling := range []string{value, path.Clean(value), path.Base(value), withoutCredentials(value)} {
					filter.Value(spelling)
				}
			}
			return false
		})
	}
	if message := filter.String(); hasLiterals && message != failure.Err.Error() {
		failure.Err = errors.New(message + "; if that is a value and no file, move it to literals")
	}
	return failure
}

func looksLikeFile(name string) bool {
	extensions := strings.Fields(".asc .cer .cfg .conf .crt .env .ini .jks .json .key .p12 .pem .properties .pub .toml .txt .xml .yaml .yml")
	return slices.Contains(extensions, path.Ext(name)) && !strings.Contains(name, "://")
}
