package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/object"
)

// environments tells which parts of the input are meant for one cluster. Renderings are rivals if they have the same object
// with different contents, which cannot all be deployed to one cluster. Of rivals, the one named like the context is meant.
type environments struct {
	renderings map[*object.Rendering]bool // that are meant for another cluster
	clusters   map[string]bool            // the same, by the name of the environment
	chosen     []string                   // the names of the renderings that were preferred to their rivals
}

func chooseEnvironments(objects []*target, context cluster.Context) environments {
	e := environments{renderings: map[*object.Rendering]bool{}, clusters: map[string]bool{}}
	var winners []*object.Rendering
	for _, o := range objects {
		rivals := o.rivals()
		winner, found := bestMatch(rivals, context)
		if !found {
			continue
		}
		winners = append(winners, winner)
		for _, rendering := range rivals {
			e.renderings[rendering], e.clusters[rendering.Environment.Name] = true, rendering.Environment.IsCluster
		}
	}
	for _, rendering := range winners {
		delete(e.renderings, rendering)
		delete(e.clusters, rendering.Environment.Name)
	}
	e.chosen = namesOf(winners)
	return e
}

// isElsewhere reports whether a rendering's objects are meant for another cluster.
func (e environments) isElsewhere(rendering *object.Rendering) bool {
	return e.renderings[rendering] || e.clusters[rendering.Environment.Name]
}

// rivals lists the renderings of an object if they disagree about it. The renderings of one cluster often each have their own
// copy of a Namespace or a CRD, so those kinds tell nothing.
func (o *target) rivals() []*object.Rendering {
	if o.kind == "Namespace" || o.kind == "CustomResourceDefinition" {
		return nil
	}
	firstDigest := map[*object.Rendering]uint64{} // A chart may have another version of the object for each release.
	for _, v := range slices.Backward(o.versions) {
		firstDigest[v.In] = v.digest
	}
	if len(slices.Compact(slices.Sorted(maps.Values(firstDigest)))) < 2 {
		return nil
	}
	return slices.Collect(maps.Keys(firstDigest))
}

// bestMatch picks the rendering that has most of the context's words, among the words that not all of the renderings have.
// Of two such renderings it picks the one with fewer other words, so that prod is preferred to pre-prod.
func bestMatch(renderings []*object.Rendering, context cluster.Context) (best *object.Rendering, found bool) {
	uses := map[string]int{}
	for _, rendering := range renderings {
		for _, word := range wordsOf(rendering.Environment.Name + " " + rendering.Name) {
			uses[word]++
		}
	}
	wanted := wordsOf(context.Name + " " + context.Cluster)
	var bestScore [2]int
	for _, rendering := range renderings {
		var score [2]int // the words that match, and minus the others
		for _, word := range wordsOf(rendering.Environment.Name + " " + rendering.Name) {
			switch {
			case uses[word] == len(renderings):
			case slices.ContainsFunc(wanted, func(other string) bool { return isSameWord(word, other) }):
				score[0]++
			default:
				score[1]--
			}
		}
		if server := rendering.Environment.Server; server != "" && strings.TrimSuffix(server, "/") == strings.TrimSuffix(context.Server, "/") {
			score[0] += len(uses)
		}
		switch order := slices.Compare(score[:], bestScore[:]); {
		case score[0] > 0 && order > 0:
			best, bestScore, found = rendering, score, true
		case order == 0:
			found = false
		}
	}
	return best, found
}

// wordsOf leaves out the words that name no environment, and that a context's name may well have.
func wordsOf(text string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	isCommon := func(word string) bool {
		return slices.Contains([]string{"admin", "cluster", "clusters", "default", "in", "k8s", "kubernetes"}, word)
	}
	words := slices.DeleteFunc(strings.FieldsFunc(strings.ToLower(text), isSeparator), isCommon)
	slices.Sort(words)
	return slices.Compact(words)
}

// isSameWord also knows the usual short forms.
func isSameWord(a, b string) bool {
	short := map[string]string{"production": "prod", "development": "dev", "staging": "stage", "testing": "test"}
	return cmp.Or(short[a], a) == cmp.Or(short[b], b)
}

func namesOf(renderings []*object.Rendering) []string {
	names := make([]string, len(renderings))
	for i, rendering := range renderings {
		names[i] = rendering.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// few joins the first names of a list.
func few(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// askWhich is the error for an object that is deployed, and whose rivals the context's name does not tell apart.
func askWhich(o *target, context cluster.Context) error {
	return fmt.Errorf("several environments define %s %s differently (%s), and the context %q is named like no one of them; "+
		"name only the paths of the environment that this cluster runs", o.kind, o.name, few(namesOf(o.rivals())), context.Name)
}
