package deployer

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Checkout is the repository that holds an entry point. It tells which sources are that same repository:
// by a setting, by a git remote, or by their paths being here. It is safe for concurrent use.
type Checkout struct {
	Files *object.Loader

	// Roots are the directories from which a source's paths may start. The first is the top.
	Roots []string

	// Others has the directories of the sources that the user has named, by their URL or their name.
	Others map[string]string

	// Declaring are the files that may have deployers, and Settings those that may have their sources or their settings.
	Declaring, Settings []*object.File

	readRemotes sync.Once
	remotes     []string // as address spells them
	namesItself bool     // its files name one of its remotes, so other addresses are other repositories

	readStated sync.Once
	stated     map[[2]string][]*object.Object // by kind and name, and by kind alone

	mu          sync.Mutex
	found       map[string]bool // the IDs of the sources that had a path here
	listings    map[string][]string
	comparisons int // made for suggestions
}

// address spells all the URLs of one repository alike: host/owner/name.
func address(url string) string {
	url = strings.ToLower(url)
	if _, rest, hasScheme := strings.Cut(url, "://"); hasScheme {
		url = rest
	} else {
		url = strings.Replace(url, ":", "/", 1)
	}
	host, rest, _ := strings.Cut(url, "/")
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return strings.Trim(host+"/"+strings.TrimSuffix(strings.Trim(rest, "/"), ".git"), "/")
}

func (c *Checkout) loadRemotes(ctx context.Context) {
	if files.Checkout(c.Roots[0]) != c.Roots[0] {
		return
	}
	for _, url := range git.WorkTree(c.Roots[0]).RemoteURLs(ctx) {
		if strings.Contains(url, ":") {
			c.remotes = append(c.remotes, address(url))
		}
	}
	isOwn := func(n *tree.Node) bool {
		return (n.Key == "url" || n.Key == "repoURL") && slices.Contains(c.remotes, address(n.Text))
	}
	c.namesItself = slices.ContainsFunc(slices.Concat(c.Settings, c.Declaring), func(file *object.File) bool {
		text := strings.ToLower(string(file.Text()))
		return slices.ContainsFunc(c.remotes, func(remote string) bool { return strings.Contains(text, path.Base(remote)) }) &&
			slices.ContainsFunc(file.Objects(), func(o *object.Object) bool { return object.Find(o.Spec(), isOwn) != nil })
	})
}

// identify gives the directory of a source about which there is no doubt, or says that it is surely another repository.
func (c *Checkout) identify(ctx context.Context, s Source) (root string, isForeign bool) {
	for key, dir := range c.Others {
		if key == s.Name || s.URL != "" && address(key) == address(s.URL) {
			return c.Files.Path(dir), false
		}
	}
	c.readRemotes.Do(func() { c.loadRemotes(ctx) })
	if s.URL != "" && slices.Contains(c.remotes, address(s.URL)) {
		return c.Roots[0], false
	}
	return "", s.URL != "" && c.namesItself && !object.IsUnknown(s.URL)
}

// rootOf is the directory on this machine in which a source has a path, or "".
func (c *Checkout) rootOf(ctx context.Context, s Source, name string) string {
	root, isForeign := c.identify(ctx, s)
	candidates := c.Roots
	switch {
	case root != "" && root != c.Roots[0]:
		candidates = []string{root}
	case isForeign:
		return ""
	case root == "" && path.Clean("/"+name) == "/" && !c.looksLikeOwn(s): // Every repository has a top.
		return ""
	}
	for _, candidate := range candidates {
		if c.Files.Exists(files.Under(candidate, name)) {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.found == nil {
				c.found = map[string]bool{}
			}
			c.found[s.id()] = true
			return candidate
		}
	}
	return ""
}

// looksLikeOwn goes by names: the one that Flux's bootstrap gives to a cluster's own repository, or this repository's.
func (c *Checkout) looksLikeOwn(s Source) bool {
	isIt := func(own string) bool {
		return s.URL != "" && strings.EqualFold(path.Base(own), path.Base(address(s.URL)))
	}
	return s.Name == "flux-system" || isIt(filepath.ToSlash(c.Roots[0])) || slices.ContainsFunc(c.remotes, isIt)
}

// Written lists the objects of a kind and a name that the files of settings have, as they stand. The name "" matches any.
func (c *Checkout) Written(kind, name string) []*object.Object {
	c.readStated.Do(func() {
		c.stated = map[[2]string][]*object.Object{}
		for _, file := range c.Settings {
			for _, o := range file.Objects() {
				for _, key := range slices.Compact([][2]string{{o.Kind, o.Name}, {o.Kind, ""}}) {
					c.stated[key] = append(c.stated[key], o)
				}
			}
		}
	})
	return c.stated[[2]string{kind, name}]
}
