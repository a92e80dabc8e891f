package wiring

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// checkProjects holds each Application to its AppProject.
func (s *Scope) checkProjects() {
	projects := link.Kind{Group: "argoproj.io", Name: "AppProject"}
	if len(s.byKind[projects]) == 0 || s.hasMoreGrants() {
		return
	}
	for _, app := range s.byKind[link.Kind{Group: "argoproj.io", Name: "Application"}] {
		found := s.named(projects, app.Spec("project").Str())
		if len(found) == 1 && found[0].IsWhole && !found[0].HasUnknowns && app.IsWhole {
			p := project{s, found[0], app}
			p.checkSources()
			p.checkDestination()
			p.checkKinds()
		}
	}
}

// hasMoreGrants reports whether projects may inherit permissions, or get them from the Secret of a repository or a cluster.
func (s *Scope) hasMoreGrants() bool {
	isScoped := func(m *Member) bool {
		return bytes.Contains(m.Text(), []byte("argocd.argoproj.io/secret-type")) && bytes.Contains(m.Text(), []byte("project"))
	}
	isInherited := func(m *Member) bool { return bytes.Contains(m.Text(), []byte("globalProjects")) }
	return slices.ContainsFunc(s.byName["argocd-cm"], isInherited) || slices.ContainsFunc(s.byKind[link.Kind{Name: "Secret"}], isScoped) ||
		slices.ContainsFunc(s.byKind[link.Kind{Group: "external-secrets.io", Name: "ExternalSecret"}], isScoped)
}

// project is an AppProject with one of its Applications.
type project struct {
	scope *Scope
	*Member
	app *Member
}

// matches lets a star stand for any text. A pattern that starts with ! matches what the rest does not.
func matches(pattern, text string) bool {
	if rest, isDenial := strings.CutPrefix(pattern, "!"); isDenial {
		return !matches(rest, text)
	}
	flatten := strings.NewReplacer("/", "\x00").Replace
	isMatch, err := path.Match(flatten(pattern), flatten(text))
	return isMatch || err != nil || strings.Contains(pattern, "{")
}

func isOpen(text string) bool { return strings.Contains(text, "{") }

func (p project) checkSources() {
	normalize := func(url string) string {
		return strings.TrimPrefix(strings.TrimSuffix(strings.TrimRight(strings.ToLower(url), "/"), ".git"), "ssh://")
	}
	urls := []*tree.Node{p.app.Spec("source", "repoURL")}
	for _, source := range p.app.Spec("sources").List() {
		urls = append(urls, source.Get("repoURL"))
	}
	for _, url := range urls {
		isAllowed, isDenied := false, false
		for _, pattern := range p.Spec("sourceRepos").Strings() {
			isMatch := matches(normalize(pattern), normalize(url.Str()))
			isAllowed, isDenied = isAllowed || isMatch, isDenied || !isMatch && strings.HasPrefix(pattern, "!")
		}
		if url.Str() != "" && !isOpen(url.Str()) && (!isAllowed || isDenied) {
			p.scope.report(p.app, url, rule.NotPermitted, "is a repository that the sourceRepos of %s do not allow", p.Member)
		}
	}
}

// allows reports whether the project lets the Application deploy to a namespace of its cluster. A cluster that one of
// them names and the other gives the address of may be the same.
func (p project) allows(namespace string) (isAllowed bool) {
	destination := p.app.Spec("destination")
	for _, entry := range p.Spec("destinations").List() {
		isCluster, isDenied := true, false
		for _, key := range []string{"server", "name"} {
			if pattern, text := entry.Get(key).Str(), destination.Get(key).Str(); pattern != "" && text != "" && !isOpen(text) {
				isCluster = matches(pattern, text) || key == "server" && entry.Get("name") != nil && !strings.HasPrefix(pattern, "!")
				isDenied = !isCluster && strings.HasPrefix(pattern, "!")
			}
		}
		pattern := entry.Get("namespace").Str()
		isNamespace := namespace == "" || isOpen(namespace) || matches(pattern, namespace)
		if isDenied && isNamespace || isCluster && !isNamespace && strings.HasPrefix(pattern, "!") {
			return false
		}
		isAllowed = isAllowed || isCluster && isNamespace
	}
	return isAllowed
}

func (p project) checkDestination() {
	if destination := p.app.Spec("destination"); len(destination.Entries()) > 0 && !p.allows(destination.Get("namespace").Str()) {
		p.scope.report(p.app, destination, rule.NotPermitted, "is not among the destinations that %s allows", p.Member)
	}
}

// allowsKind follows Argo CD: cluster-wide kinds need to be listed, and namespaced kinds only if there is a list.
func (p project) allowsKind(group, kind string, isClusterScoped bool) bool {
	lists := func(field string) bool {
		return slices.ContainsFunc(p.Spec(field).List(), func(entry tree.Node) bool {
			isForSome := entry.Get("name").Str() != "" && strings.HasSuffix(field, "Blacklist")
			return !isForSome && matches(entry.Get("group").Str(), group) && matches(entry.Get("kind").Str(), kind)
		})
	}
	if isClusterScoped {
		return lists("clusterResourceWhitelist") && !lists("clusterResourceBlacklist")
	}
	return (len(p.Spec("namespaceResourceWhitelist").List()) == 0 || lists("namespaceResourceWhitelist")) && !lists("namespaceResourceBlacklist")
}

// checkKinds reports each forbidden kind or namespace once, at the Application's project.
func (p project) checkKinds() {
	isReported, own := map[string]bool{}, p.app.Spec("destination", "namespace").Str()
	refuse := func(what string, o *object.Object) {
		if !isReported[what] {
			isReported[what] = true
			first := &Member{Instance: object.Instance{Object: o}}
			p.scope.report(p.app, p.app.Spec("project"), rule.NotPermitted, "is %s, which does not allow %s, and the Application deploys %s", p.Member, what, first)
		}
	}
	for _, r := range p.scope.RenderingsOf(p.app.Object) {
		for o := range r.All() {
			api := p.scope.Catalog.API(o.APIVersion, o.Kind)
			isClusterScoped := api != nil && !api.Namespaced
			switch {
			case !o.IsForServer(r.Role) || api == nil && (o.Namespace == "" || p.scope.isClusterScoped(o)): // Its scope is not known.
			case !p.allowsKind(o.Group(), o.Kind, isClusterScoped):
				refuse("the kind "+o.Kind, o)
			case !isClusterScoped && cmp.Or(o.Namespace, own) != own && p.allows(own) && !p.allows(o.Namespace):
				refuse("the namespace "+o.Namespace, o)
			}
		}
	}
	option := object.Find(p.app.Spec("syncPolicy", "syncOptions"), func(n *tree.Node) bool { return n.Str() == "CreateNamespace=true" })
	if option != nil && !p.allowsKind("", "Namespace", true) && len(p.scope.named(link.Kind{Name: "Namespace"}, own)) == 0 {
		problem := p.scope.report(p.app, option, rule.NotPermitted, "asks for the namespace to be created, and %s does not allow the kind Namespace", p.Member)
		problem.Severity, problem.Help = finding.Warning, "The sync fails unless the namespace exists. Add the kind to the project's clusterResourceWhitelist."
	}
}
