package main

import (
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
)

// release is that of the real API server.
const release finding.Release = 34

// answer is what a program makes of a repository.
type answer struct {
	objects []string // as JSON, sorted
	failure string   // or ""
}

// digest is the same for two answers that agree. The words of a failure do not count.
func (a answer) digest() string {
	if a.failure != "" {
		return "fails"
	}
	return shortDigest(strings.Join(a.objects, "\n"))
}

// answerOf leaves out the marks by which a deployer finds its objects again, and whatever is empty.
func answerOf(objects []json.RawMessage) (a answer, err error) {
	for _, text := range objects {
		var o unstructured.Unstructured
		if err := json.Unmarshal(text, &o.Object); err != nil {
			return a, err
		}
		for _, mark := range [][]string{
			{"labels", "kustomize.toolkit.fluxcd.io/name"}, {"labels", "kustomize.toolkit.fluxcd.io/namespace"},
			{"annotations", "argocd.argoproj.io/tracking-id"}, {"finalizers"},
		} {
			unstructured.RemoveNestedField(o.Object, append([]string{"metadata"}, mark...)...)
		}
		dropEmpty(o.Object)
		canonical, err := json.Marshal(o.Object)
		if err != nil {
			return a, err
		}
		a.objects = append(a.objects, string(canonical))
	}
	slices.Sort(a.objects)
	return a, nil
}

func dropEmpty(fields map[string]any) {
	maps.DeleteFunc(fields, func(_ string, value any) bool {
		below, isMap := value.(map[string]any)
		dropEmpty(below)
		return value == nil || isMap && len(below) == 0
	})
}

// ourAnswer renders a repository that has been written to a directory.
func ourAnswer(ctx context.Context, r *repository, dir string) (answer, error) {
	result, err := kubelore.Render(ctx, kubelore.RenderOptions{
		Paths: []string{filepath.Join(dir, deployerFile)}, Releases: release.String(),
		Reading: kubelore.Reading{Repositories: map[string]string{ownURL: dir}},
	})
	if err != nil {
		return answer{}, err
	}
	for _, f := range result.Findings {
		if f.Severity == finding.Error && f.Rule != finding.RuleWrongType { // That is about an object which does come out.
			return answer{failure: f.Message}, nil
		}
	}
	isSet := strings.Contains(r.files[deployerFile], "kind: ApplicationSet")
	var objects []json.RawMessage
	for _, o := range result.Objects {
		isGiven := strings.HasPrefix(o.Name, "given-") || o.Name == "argocd-cm" || strings.Contains(o.APIVersion, "fluxcd.io/") || o.Kind == "Application"
		if isSet && o.Kind == "Application" || !isSet && !isGiven {
			objects = append(objects, o.Value)
		}
	}
	return answerOf(objects)
}
