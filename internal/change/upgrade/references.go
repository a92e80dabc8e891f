package upgrade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// move is an object that is rewritten in another API version.
type move struct {
	*subject
	to string
}

type moves []move

// isCalled allows for the prefixes and suffixes that an object may have been given on the way to what names it.
func (m move) isCalled(name string) bool { return strings.Contains(name, m.Name) }

// ofPatch is the moves of the objects that a patch without a target may be meant for.
func (all moves) ofPatch(apiVersion, kind, name string) moves {
	return slices.DeleteFunc(slices.Clone(all), func(m move) bool {
		return m.APIVersion != apiVersion || m.Kind != kind || !m.isCalled(name)
	})
}

// ofSelector is the moves of the objects that something like a patch's target may select.
func (all moves) ofSelector(selector *edit.Value) moves {
	return slices.DeleteFunc(slices.Clone(all), func(m move) bool {
		name := selector.Get("name").Str()
		return !selectsType(selector, m.APIVersion) || !fits(selector.Get("kind"), m.Kind) ||
			(!fits(selector.Get("name"), m.Name) && !m.isCalled(name))
	})
}

func selectsType(selector *edit.Value, apiVersion string) bool {
	group, version := catalog.SplitAPIVersion(apiVersion)
	return fits(selector.Get("group"), group) && fits(selector.Get("version"), version) && fits(selector.Get("apiVersion"), apiVersion)
}

// fits reads a selector's field as kustomize does: it is a pattern, and an absent one takes anything.
func fits(pattern *edit.Value, text string) bool {
	matches, _ := regexp.MatchString("^(?:"+pattern.Str()+")$", text) // What is no pattern selects nothing.
	return matches || pattern.Str() == ""
}

// follower moves what refers to objects by their API version: the targets of patches, inline patches, replacements and the like.
type follower struct {
	route    Route
	moves    moves
	followed moves
}

// referring is the parts of a document that may hold references. Those of a HelmRelease are to a chart, which may lie anywhere.
func referring(e *manifest.Entry, root *edit.Value) []*edit.Value {
	group, _ := catalog.SplitAPIVersion(e.APIVersion)
	spec := root.Get("spec")
	switch {
	case e.APIVersion == "", e.APIVersion == "builtin", group == "kustomize.config.k8s.io":
		return []*edit.Value{root}
	case group == "kustomize.toolkit.fluxcd.io", group == "argoproj.io" && e.Kind == "Application":
		return []*edit.Value{spec}
	case group == "argoproj.io" && e.Kind == "ApplicationSet":
		return []*edit.Value{spec.Get("template", "spec")}
	}
	return nil
}

// document edits a draft of any document, and returns the moves that it followed.
func (f follower) document(item *edit.Item, draft *edit.Draft) moves {
	for _, part := range referring(&item.Entry, draft.Root) {
		f.walk(part, false)
	}
	return f.followed
}

func (f *follower) walk(v *edit.Value, isSelector bool) {
	if isSelector && v.Is(tree.Map) {
		f.selector(v)
	}
	if patch := v.Get("patch"); patch.Is(tree.String) {
		f.inlinePatch(patch, v.Get("target"))
	}
	for _, entry := range v.Items() {
		switch key := entry.Key(); {
		case v.Is(tree.List):
			f.walk(entry, isSelector)
		case key == "patchesStrategicMerge":
			for _, patch := range entry.Items() {
				f.inlinePatch(patch, nil)
			}
		case slices.Contains([]string{"patch", "helm", "helmCharts", "postBuild"}, key): // These hold the user's own data.
		default:
			f.walk(entry, slices.Contains(selectorKeys, key))
		}
	}
}

// selectorKeys hold a selector, or a list of them, in a kustomization, the configuration of a transformer, or a deployer.
var selectorKeys = strings.Fields(`target source select reject objref fields fieldSpecs healthChecks ignoreDifferences
	nameReference varReference commonLabels commonAnnotations templateLabels namePrefix nameSuffix namespace images replicas`)

func (f *follower) selector(v *edit.Value) {
	selected := f.moves.ofSelector(v)
	if len(selected) == 0 || selectsType(v, selected[0].to) {
		return
	}
	group, version := catalog.SplitAPIVersion(selected[0].to)
	for key, text := range map[string]string{"group": group, "version": version, "apiVersion": selected[0].to} {
		if !fits(v.Get(key), text) {
			v.Get(key).SetString(text)
		}
	}
	f.followed = append(f.followed, selected...)
}

// inlinePatch moves a strategic merge patch that is written as a string. It comes before its target does.
func (f *follower) inlinePatch(text, target *edit.Value) {
	file, err := edit.Open([]byte(text.Str()))
	if err != nil {
		return
	}
	var drafts []*edit.Draft
	for _, item := range file.Items {
		if item.Class != manifest.Object {
			continue
		}
		patched := f.moves.ofPatch(item.APIVersion, item.Kind, item.Name)
		if target.Exists() {
			patched = slices.DeleteFunc(f.moves.ofSelector(target), func(m move) bool {
				return m.APIVersion != item.APIVersion || m.Kind != item.Kind
			})
		}
		if len(patched) == 0 {
			continue
		}
		if outcome := f.route.draft(item, patched[0].subject, true); outcome.Draft != nil {
			drafts, f.followed = append(drafts, outcome.Draft), append(f.followed, patched...)
		}
	}
	if change := file.Apply(drafts...); !change.Empty() {
		text.SetString(string(change.Bytes()))
	}
}
