package deploy

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// source is a repository as a Kustomization, a HelmRelease or an Application names it.
type source struct {
	name, url string // either may be ""
	pinned    bool   // it is not the head of a branch, so it need not have what this checkout has
}

func (s source) id() string { return cmp.Or(address(s.url), s.name) }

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

// checkouts tells which sources are this checkout: by a setting, by a git remote, or by their paths being here.
type checkouts struct {
	repo     *Repository
	settings map[string]string

	once      sync.Once
	remotes   []string
	mentioned bool // the repository's files name one of its remotes, so other addresses are other repositories

	mu   sync.Mutex
	here map[string]bool // the sources that were found to be
}

func (c *checkouts) readRemotes() {
	cmd := exec.CommandContext(context.Background(), "git", "config", "--local", "--get-regexp", `^remote\..*\.url$`)
	cmd.Dir, cmd.Env = c.repo.Roots[0], walk.GitEnvironment(c.repo.Roots[0])
	out, _ := cmd.Output() // Without git, or a remote, paths alone tell.
	for line := range strings.Lines(string(out)) {
		if _, url, ok := strings.Cut(strings.TrimSpace(line), " "); ok && strings.Contains(url, ":") {
			c.remotes = append(c.remotes, address(url))
		}
	}
	for i := 0; i < len(c.repo.list) && len(c.remotes) > 0 && !c.mentioned; i++ {
		if file, err := c.repo.Files.Read(c.repo.list[i].Path); err == nil && c.repo.list[i].marks&(deploys|sources) != 0 {
			for _, doc := range file.Documents {
				c.mentioned = c.mentioned || rendered.Find(doc.Spec(), func(n *tree.Node) bool {
					return (n.Key == "url" || n.Key == "repoURL") && slices.Contains(c.remotes, address(n.Text))
				}) != nil
			}
		}
	}
}

// known is the checkout of a source for which there is no doubt, or "". Foreign says that it is surely another repository.
func (c *checkouts) known(s source) (root string, foreign bool) {
	for key, dir := range c.settings {
		if key == s.name || s.url != "" && address(key) == address(s.url) {
			return walk.RealPath(dir), false
		}
	}
	c.once.Do(c.readRemotes)
	if s.url != "" && slices.Contains(c.remotes, address(s.url)) {
		return c.repo.Roots[0], false
	}
	return "", s.url != "" && c.mentioned && !rendered.IsUnknown(s.url)
}

// under is a source's path in a checkout, which it cannot leave.
func under(root, name string) string {
	return filepath.Join(root, filepath.FromSlash(path.Clean("/"+name)))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// rootOf is the directory in which a source has a path, or "".
func (c *checkouts) rootOf(s source, name string) string {
	root, foreign := c.known(s)
	candidates := c.repo.Roots
	switch {
	case root != "" && root != c.repo.Roots[0]:
		candidates = []string{root}
	case foreign:
		return ""
	case root == "" && path.Clean("/"+name) == "/" && !c.looksLikeOwn(s): // Every repository has a top.
		return ""
	}
	for _, candidate := range candidates {
		if exists(under(candidate, name)) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.here[s.id()] = true
			return candidate
		}
	}
	return ""
}

// looksLikeOwn goes by names: that which bootstrapping gives to a cluster's own repository, or that of this one.
func (c *checkouts) looksLikeOwn(s source) bool {
	isIt := func(own string) bool {
		return s.url != "" && strings.EqualFold(path.Base(own), path.Base(address(s.url)))
	}
	return s.name == "flux-system" || isIt(filepath.ToSlash(c.repo.Roots[0])) || slices.ContainsFunc(c.remotes, isIt)
}

// lostPath is a path of a source that is not in this checkout.
type lostPath struct {
	source
	name  string
	place rendered.Place
}

// judge says whether a lost path is a slip, or lies in another repository. It is asked once all else has been followed.
func (c *checkouts) judge(lost lostPath) *rendered.Result {
	root, foreign := c.known(lost.source)
	near, plausible := "", false
	for _, candidate := range append([]string{root}, c.repo.Roots...) {
		if candidate != "" && !plausible {
			near, plausible = nearMiss(candidate, lost.name)
		}
	}
	own := root != "" || c.here[lost.id()] || !foreign && plausible && (len(c.here) == 0 || lost.url == "" || c.looksLikeOwn(lost.source))
	switch {
	case !own:
		return rendered.Impossible(lost.place, "", "it is in another repository, %s", lost.id())
	case lost.pinned:
		return rendered.Impossible(lost.place, "", "%s is not in this revision, and its source follows another", lost.name)
	}
	return rendered.Failed(lost.place, fmt.Errorf("%s does not exist%s", lost.name, near))
}

// nearMiss reports whether a path that is not there goes some way into a directory, or nearly so, and suggests the right one.
func nearMiss(root, name string) (hint string, plausible bool) {
	steps := strings.Split(strings.Trim(path.Clean("/"+name), "/"), "/")
	for i, step := range steps {
		dir := filepath.Join(root, filepath.Join(steps[:i]...))
		if exists(filepath.Join(dir, step)) {
			continue
		}
		var names []string
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		steps[i] = suggest.Closest(step, names)
		if right := path.Join(steps...); steps[i] != "" && exists(under(root, right)) {
			return "; did you mean " + right + "?", true
		}
		return "", i > 0
	}
	return "", false
}
