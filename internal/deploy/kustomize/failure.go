package kustomize

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// explain finds the cause of a failure, and the line that it lies on, since kustomize's errors have no positions.
// The failure is certain if no gap in the build could be its cause.
func (b *build) explain(err error) (failure object.Failure, isCertain bool) {
	if b.stopped != nil {
		return *b.stopped, true
	}
	text := err.Error()
	if failure := b.malformedFile(text); failure != nil {
		return *failure, true
	}
	isCertain = b.undecodable != nil || strings.Contains(text, "already registered")
	return object.Failure{Place: b.placeOfError(text), Err: errors.New("kustomize: " + b.message(err))}, isCertain
}

// malformedFile finds a file that the error names, or whose repeated key it stems from, and says what is wrong there.
func (b *build) malformedFile(text string) *object.Failure {
	isAboutRepeat := strings.Contains(text, "as JSON") || strings.Contains(text, "already defined")
	for _, path := range slices.Backward(b.read) {
		file, err := b.Files.Load(path)
		if err != nil {
			continue
		}
		isNamed := strings.Contains(text, filepath.Base(path)) && !IsFile(path)
		for _, doc := range file.Objects() {
			e := doc.Entry()
			repeat := slices.IndexFunc(e.Slips, func(s tree.Slip) bool { return s.Kind == tree.DuplicateKey })
			lacksType := e.Class == manifest.Untyped || e.Class == manifest.NotManifest && e.Root.Is(tree.Map)
			switch {
			case repeat >= 0 && isAboutRepeat:
				return repeatedKey(doc, e.Slips[repeat])
			case isNamed && e.Class == manifest.Malformed, isNamed && lacksType && strings.Contains(text, "missing"):
				return b.withFluxAdvice(unreadable(doc), file, lacksType)
			}
		}
	}
	return nil
}

// withFluxAdvice says how to leave out a file that is no manifest, where only Flux's search of the directory has listed it.
func (b *build) withFluxAdvice(failure *object.Failure, file *object.File, isNoManifest bool) *object.Failure {
	if listed, _ := filepath.Rel(b.Dir, file.Path); isNoManifest && slices.Contains(b.Resources, filepath.ToSlash(listed)) {
		failure.Err = fmt.Errorf("%w. Flux deploys its directory whole; if it is not meant for the cluster, add the line /%s to %s",
			failure.Err, filepath.Base(file.Path), filepath.Join(filepath.Dir(file.Name), ".sourceignore"))
	}
	return failure
}

func repeatedKey(doc *object.Object, slip tree.Slip) *object.Failure {
	place, cause := doc.Home, "a key is set twice"
	if slip.Key == "apiVersion" || slip.Key == "kind" {
		cause = "a second object starts here; is a --- missing above it?"
	}
	place.Line = slip.Line
	return object.Failed(place, fmt.Errorf("kustomize cannot read %s: %s", place.File, cause))
}

// unreadable is the failure for a document that is no object.
func unreadable(doc *object.Object) *object.Failure {
	e, cause := doc.Entry(), "a resource needs an apiVersion, a kind and a name"
	if e.Err != nil {
		cause = e.Err.Cause
	}
	failure := object.Failed(doc.Home, fmt.Errorf("kustomize cannot read %s: %s", doc.Home.File, cause))
	failure.Unparsed = e.Class == manifest.Malformed
	return failure
}

// placeOfError is the setting or the patch that an error has the most of.
func (b *build) placeOfError(text string) object.Place {
	if b.undecodable != nil && b.undecodable.First() != nil {
		doc := b.undecodable.First()
		key := object.Find(doc.Root(), func(n *tree.Node) bool {
			return n.Key != "" && (strings.Contains(text, `"`+n.Key+`"`) || strings.Contains(text, "."+n.Key+" "))
		})
		if key == nil {
			return doc.Home
		}
		return doc.Locate(object.Spot{Node: key, AtKey: true})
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
func (b *build) placeOfWord(text string) object.Place {
	place, best := b.Home, -1
	for _, s := range b.settings {
		object.Find(s.node, func(n *tree.Node) bool {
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
