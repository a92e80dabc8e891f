package kustomize

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// noteMissing does not stop the build: kustomize first tries the text of an inline plugin as a name, too.
func (b *build) noteMissing(path string) {
	if strings.Contains(path, "\n") {
		return
	}
	place := b.referenceTo(path)
	name := b.options.Files.Name(path)
	if b.Copies != nil {
		name = filepath.Base(path)
	}
	var near []string
	siblings, _ := b.ReadDir(filepath.Dir(path))
	if b.within.Admit(filepath.Dir(path)) == nil {
		near = siblings
	}
	hint, extension := suggest.Hint(filepath.Base(path), near), filepath.Ext(path)
	_, isResource := b.resources[path]
	b.broken = &rendered.Failure{
		Place: place, Err: fmt.Errorf("%s does not exist%s", name, hint), Missing: path,
		Generated: hint == "" && !isResource && !slices.Contains([]string{"", ".yaml", ".yml", ".json"}, extension),
	}
}

// explain finds the cause of a failure, and the line that it lies on. Kustomize's errors have no positions.
func (b *build) explain(err error) rendered.Failure {
	if b.refused != nil {
		return *b.refused
	}
	text := err.Error()
	if _, address, downloads := strings.Cut(strings.ReplaceAll(text, `\`, ""), `Get "`); downloads && strings.Contains(text, errOffline.Error()) {
		address, _, _ = strings.Cut(address, `"`)
		return notFetched(b.placeOfWord(address), address)
	}
	if b.broken != nil && strings.Contains(text, filepath.Base(b.broken.Missing)) {
		return *b.broken
	}
	if failure, found := b.malformedFile(text); found {
		return failure
	}
	usesPlugin := strings.Contains(text, "external plugins disabled") || strings.Contains(text, "--enable-helm")
	return rendered.Failure{Place: b.placeOfError(text), Err: errors.New("kustomize: " + b.message(err)), Impossible: usesPlugin}
}

// malformedFile finds a file that the error names, or whose repeated key it stems from, and says what is wrong there.
func (b *build) malformedFile(text string) (rendered.Failure, bool) {
	for _, path := range slices.Backward(b.out.Read) {
		file, err := b.options.Files.Read(path)
		for i := 0; err == nil && i < len(file.Entries); i++ {
			e, place := &file.Entries[i], file.Documents[i].Home
			var cause string
			named := strings.Contains(text, filepath.Base(path)) && !IsFile(path)
			slip := slices.IndexFunc(e.Slips, func(s tree.Slip) bool { return s.Kind == tree.DuplicateKey })
			switch {
			case slip >= 0 && (strings.Contains(text, "as JSON") || strings.Contains(text, "already defined")):
				place.Line, cause = e.Slips[slip].Line, "a key is set twice"
				if key := e.Slips[slip].Key; key == "apiVersion" || key == "kind" {
					cause = "a second object starts here; is a --- missing above it?"
				}
			case named && e.Class == manifest.Malformed:
				cause = e.Err.Cause
			case named && e.Class == manifest.Untyped, named && e.Class == manifest.NotManifest && e.Root.Is(tree.Map):
				if !strings.Contains(text, "missing") {
					continue
				}
				cause = "a resource needs an apiVersion, a kind and a name"
				if listed, _ := filepath.Rel(b.Dir, path); slices.Contains(b.Resources, listed) {
					cause += fmt.Sprintf(". Flux deploys its directory whole; if it is not meant for the cluster, add the line /%s to %s",
						filepath.Base(path), filepath.Join(filepath.Dir(file.Name), ".sourceignore"))
				}
			default:
				continue
			}
			err := fmt.Errorf("kustomize cannot read %s: %s", file.Name, cause)
			return rendered.Failure{Place: place, Err: err, Unparsed: e.Class == manifest.Malformed}, true
		}
	}
	return rendered.Failure{}, false
}

// placeOfError is the setting or the patch that an error has the most of.
func (b *build) placeOfError(text string) rendered.Place {
	if file := b.unreadable; file != nil && len(file.Documents) > 0 {
		doc := file.Documents[0]
		key := rendered.Find(doc.Root(), func(n *tree.Node) bool {
			return n.Key != "" && (strings.Contains(text, `"`+n.Key+`"`) || strings.Contains(text, "."+n.Key+" "))
		})
		if key == nil {
			return doc.Home
		}
		return doc.Locate(rendered.Spot{Node: key, AtKey: true})
	}
	for _, p := range b.patches {
		for _, doc := range b.documentsOf(p) {
			if doc.Name != "" && strings.Contains(text, doc.Kind+".") && strings.Contains(text, "/"+doc.Name+".") && p.target == nil {
				return doc.At(doc.Root().At("metadata", "name"))
			}
			operations := doc.Root().List()
			for i := range operations {
				if path := operations[i].Get("path"); path.Str() != "" && strings.Contains(text, path.Text) {
					return doc.At(path)
				}
			}
		}
	}
	return b.placeOfWord(text)
}

// placeOfWord is the value of a setting that a text quotes. Of a chain of includes, the last that it names counts.
func (b *build) placeOfWord(text string) rendered.Place {
	place, best := b.Home, -1
	for _, s := range b.settings {
		rendered.Find(s.node, func(n *tree.Node) bool {
			word := n.Str()
			if len(word) < 4 || n.Key == "apiVersion" || n.Key == "kind" {
				return false
			}
			at := max(strings.LastIndex(text, "'"+word+"'"), strings.LastIndex(text, `"`+word+`"`), strings.LastIndex(text, " "+word))
			if text == word {
				at = 0
			}
			if at > best {
				place, best = s.of.At(n), at
			}
			return false
		})
	}
	return place
}
