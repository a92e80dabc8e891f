package argo

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// source is one source of an Application.
type source struct {
	*tree.Node
	of  *object.Object // that has the node: the Application, or what the source has become with its overrides
	job *deployer.Job

	// untidied has the maps whose empty blocks name a tool too. Argo CD drops such blocks only from a lone source.
	untidied []*tree.Node
}

// sourcesOf lists all of an Application's sources, also those that only lend their files to another.
func sourcesOf(j *deployer.Job) (sources []*source) {
	items := j.Spec("sources").List()
	for i := range items {
		sources = append(sources, &source{&items[i], j.Object, j, []*tree.Node{&items[i]}})
	}
	if dry := j.Spec("sourceHydrator", "drySource"); dry.Is(tree.Map) {
		return []*source{{Node: dry, of: j.Object, job: j}}
	}
	if only := j.Spec("source"); len(sources) == 0 && only.Is(tree.Map) {
		return []*source{{Node: only, of: j.Object, job: j}}
	}
	return sources
}

// at is where a node of the source was written, or for nil the source itself.
func (s *source) at(n *tree.Node) object.Place {
	if n == nil {
		n = s.Node
	}
	return s.of.At(n)
}

var pinnedRevision = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(v?\d+\.|[0-9a-f]{7,40}$|[*<>=~^])`) })

func addressOf(url, revision string) deployer.Source {
	if revision == "HEAD" {
		revision = ""
	}
	return deployer.Source{URL: url, Revision: revision, IsPinned: pinnedRevision().MatchString(revision)}
}

func (s *source) address() deployer.Source {
	return addressOf(s.Get("repoURL").Str(), object.TextOf(s.Get("targetRevision")))
}

// remoteChart is the chart that the source names in a repository of charts or in a registry, if it does.
func (s *source) remoteChart() (chart remote.Chart, ok bool) {
	url, version := s.Get("repoURL").Str(), object.TextOf(s.Get("targetRevision"))
	if name := s.Get("chart").Str(); name != "" {
		if !strings.Contains(url, "://") {
			url = "oci://" + url
		}
		return remote.Chart{Repository: url, Name: name, Version: version}, true
	}
	isWhole := s.Get("path") != nil && path.Clean(s.Get("path").Str()) == "."
	return deployer.ChartAt(url, version, false), strings.HasPrefix(url, "oci://") && isWhole && slices.Contains(s.namedTools(), "helm")
}

// namedTools lists the tools for which the source has settings.
func (s *source) namedTools() (tools []string) {
	isSet := func(n *tree.Node) bool {
		return object.IsScalar(n) && n.Text != "" && (!n.Is(tree.Bool) || n.True()) || n.Is(tree.List) && len(n.Items) > 0
	}
	for _, tool := range []string{"kustomize", "helm", "directory"} {
		hasBlock := func(n *tree.Node) bool { return n.Get(tool).Is(tree.Map) }
		if slices.ContainsFunc(s.untidied, hasBlock) || object.Find(s.Get(tool), isSet) != nil || len(s.At(tool, "valuesObject").Entries()) > 0 {
			tools = append(tools, tool)
		}
	}
	if s.Get("plugin").Is(tree.Map) {
		tools = append(tools, "plugin")
	}
	return tools
}

// applyOverrides merges into the source the files in its directory that override its settings.
// The output has the files that it read.
func (s *source) applyOverrides(dir string) (output object.Output) {
	parts := []object.Part{{Of: s.of, Node: s.Node}}
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + path.Base(s.job.Name) + ".yaml"} {
		if !s.job.Files().IsFile(filepath.Join(dir, name)) {
			continue
		}
		file, failure := s.job.ReadFile(filepath.Join(dir, name), s.at(nil))
		switch {
		case failure != nil:
			return failure.Output()
		case file.First() == nil:
		case !file.Root().Is(tree.Map):
			return object.Failed(file.First().Home, fmt.Errorf("%s is not a YAML map of a source's settings", file.Name)).Output()
		default:
			parts, s.untidied = append(parts, object.Part{Of: file.First(), Node: file.Root()}), append(s.untidied, file.Root())
		}
		output.Read = append(output.Read, file.Path)
	}
	if len(parts) > 1 {
		for _, fixed := range []string{"repoURL", "path", "targetRevision"} { // No file overrides these.
			if n := s.Get(fixed); n != nil {
				parts = append(parts, object.Part{Of: s.of, Node: &tree.Node{Kind: tree.Map, Items: []tree.Node{*n}}})
			}
		}
		s.of = object.Merged(parts...)
		s.Node = s.of.Root()
	}
	return output
}

// standInRevision takes the place of the commit that is deployed.
const standInRevision = "abcdef0123456789abcdef0123456789abcdef01"

// expand fills in the variables of the build environment. Any other becomes empty.
func (s *source) expand(text string) string {
	return os.Expand(text, func(name string) string {
		app := s.job
		return map[string]string{
			"$":                                 "$",
			"ARGOCD_APP_NAME":                   app.Name,
			"ARGOCD_APP_NAMESPACE":              app.Spec("destination", "namespace").Str(),
			"ARGOCD_APP_PROJECT_NAME":           app.Spec("project").Str(),
			"ARGOCD_APP_REVISION":               standInRevision,
			"ARGOCD_APP_REVISION_SHORT":         standInRevision[:7],
			"ARGOCD_APP_REVISION_SHORT_8":       standInRevision[:8],
			"ARGOCD_APP_SOURCE_PATH":            s.Get("path").Str(),
			"ARGOCD_APP_SOURCE_REPO_URL":        s.Get("repoURL").Str(),
			"ARGOCD_APP_SOURCE_TARGET_REVISION": object.TextOf(s.Get("targetRevision")),
		}[name] + s.unknownVariable(name)
	})
}

// unknownVariable keeps a variable that Flux was to fill in before Argo CD sees the Application.
func (s *source) unknownVariable(name string) string {
	if s.job.HasUnknowns && name != "$" && !strings.HasPrefix(name, "ARGOCD_") {
		return object.Unknown(name)
	}
	return ""
}
