package refdoc

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/gosource"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// TypeLinks has the addresses of other modules' types. A key is an import path, which also covers the packages below it,
// or an import path, a dot and a type. In an address {Name} is the type, {name} the same in lower case, and {package} its import path.
type TypeLinks map[string]string

// ParseTypeLinks reads KEY=ADDRESS pairs.
func ParseTypeLinks(pairs []string) (TypeLinks, error) {
	links := TypeLinks{}
	for _, pair := range pairs {
		key, address, _ := strings.Cut(pair, "=")
		parsed, err := url.Parse(address)
		isWeb := err == nil && (parsed.Scheme == "" || parsed.Scheme == "http" || parsed.Scheme == "https")
		if key == "" || address == "" || !isWeb || strings.ContainsAny(address, " \"<>()\\|") || strings.Contains(address, "{{") {
			return nil, fmt.Errorf("%q is not PACKAGE=URL or PACKAGE.Type=URL, with a web address that has no spaces, quotes or brackets", pair)
		}
		links[key] = address
	}
	return links, nil
}

const goDocumentation = "https://pkg.go.dev/{package}#{Name}"

// addressOf is where a type of another module is described, or "" if no link covers it.
func (l TypeLinks) addressOf(t *gosource.Type) string {
	address := l[t.ImportPath+"."+t.Name]
	for prefix := t.ImportPath; address == "" && prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		address = l[prefix]
	}
	return filledAddress(cmp.Or(address, defaultAddress(t)), t)
}

func filledAddress(address string, t *gosource.Type) string {
	importPath := strings.ReplaceAll(url.PathEscape(t.ImportPath), "%2F", "/")
	return strings.NewReplacer("{Name}", t.Name, "{name}", strings.ToLower(t.Name), "{package}", importPath).Replace(address)
}

// defaultAddress covers Kubernetes and Gateway API. Kubernetes' reference lacks named scalars, and has anchors that
// follow from the import path only for some groups.
func defaultAddress(t *gosource.Type) string {
	if strings.HasPrefix(t.ImportPath, "sigs.k8s.io/gateway-api/apis/") {
		return "https://gateway-api.sigs.k8s.io/reference/api-spec/main/spec/#{name}"
	}
	within, isKubernetes := strings.CutPrefix(t.ImportPath, "k8s.io/")
	if !isKubernetes {
		return ""
	}
	latest, _ := catalog.Document(catalog.Latest()) // The catalog has the releases that it lists.
	group, version := path.Base(path.Dir(within)), path.Base(within)
	isInReference := latest.Definition("io.k8s."+strings.ReplaceAll(within, "/", ".")+"."+t.Name) != nil
	if isInReference && slices.Contains([]string{"core", "meta", "apps", "batch", "autoscaling", "policy"}, group) {
		return "https://kubernetes.io/docs/reference/generated/kubernetes-api/v" + catalog.Latest().String() + "/#{name}-" + version + "-" + group
	}
	return goDocumentation
}
