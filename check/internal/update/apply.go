package update

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validation"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Applying is what is known of how an object reaches the server.
type Applying struct {
	Ways stored.Way // one of these is used
	Helm bool       // by Helm, which keeps no copy of the object in an annotation
}

func eachWay(ways stored.Way) []stored.Way {
	all := []stored.Way{stored.Create, stored.ServerSide, stored.ClientSide, stored.Replace}
	return slices.DeleteFunc(all, func(way stored.Way) bool { return ways&way == 0 })
}

func nameOf(ways stored.Way) string {
	switch ways {
	case stored.Create:
		return "a create"
	case stored.ServerSide:
		return "a server-side apply"
	case stored.ClientSide:
		return "a client-side apply"
	case stored.Replace:
		return "a replace"
	}
	return "an apply"
}

// mayBeRefused is the rule while another way may be the one in use.
var mayBeRefused = func() *rule.Rule {
	r := *rule.ApplyRefused
	r.Severity = finding.Warning
	return &r
}()

// refuse reports what some ways refuse: as an error if no other can be in use.
func (how Applying) refuse(j *judge.Judge, in finding.Releases, ways stored.Way, path fieldpath.Path, message, help string) {
	r := rule.ApplyRefused
	if how.Ways&ways == 0 {
		return
	}
	if how.Ways&^ways != 0 {
		r, help = mayBeRefused, help+" --apply says which way is yours."
	}
	j.ReportAt(path, in, r, message+"; "+nameOf(how.Ways&ways)+" fails").Explain("%s", help)
}

// CheckApply finds what a way of applying refuses in the object alone. Large says that it may be near a limit of size.
func CheckApply(j *judge.Judge, how Applying, large bool) {
	in := finding.Releases(j.Root.Mark)
	metadata := j.Root.Get("metadata")
	if metadata.Get("name").Str() == "" && metadata.Get("generateName").Str() != "" {
		how.refuse(j, in, stored.ServerSide|stored.ClientSide, metadata.Get("generateName").PathFrom(j.Root),
			"leaves the object without a name", "Give it a name, or use kubectl create.")
	}
	// An exported object has these, and is seldom applied as it stands.
	if managed := metadata.Get("managedFields"); len(managed.List()) > 0 && how.Ways == stored.ServerSide {
		how.refuse(j, in, stored.ServerSide, managed.PathFrom(j.Root), "is the server's own record", "Remove it.")
	}
	for _, r := range j.Repeats {
		repeat(j, how, r)
	}
	if large {
		size(j, how, in)
	}
}

func repeat(j *judge.Judge, how Applying, r judge.Repeat) {
	in := r.In & catalog.From(since.ServerSideApply) &^ j.Rejected // Where a create fails too, one finding is enough.
	key, path := cmp.Or(strings.Join(r.Keys, " and "), "value"), r.Item.PathFrom(j.Root)
	switch {
	case j.Kind == "CustomResourceDefinition" && isInUntypedSchema(path):
		return
	case r.First != nil:
		how.refuse(j, in, stored.ServerSide, path,
			fmt.Sprintf("repeats the %s of %s[%d]", key, r.Item.Parent.Key, r.First.Index()), "Keep one of the two.")
		return
	case r.Item.Parent.Key == "imagePullSecrets":
		in &^= catalog.From(since.ReferenceNameDefaulted)
	case r.Item.Parent.Key != "secrets":
		return // The other keys are required, or have a default.
	}
	how.refuse(j, in, stored.ServerSide, path, "has no "+key, "Give it one, or remove it.")
}

// isInUntypedSchema reports whether a path in a CRD passes a keyword that takes a schema or something else.
// A server-side apply has no type for what lies there, and so knows of no keys.
func isInUntypedSchema(path fieldpath.Path) bool {
	for i := 0; i < len(path); i++ {
		switch path[i].Key {
		case "properties", "patternProperties", "definitions":
			i++ // The next step is a name.
		case "items", "additionalProperties", "additionalItems", "dependencies":
			return true
		}
	}
	return false
}

// Exists refuses to create an object that is already there.
func Exists(j *judge.Judge, how Applying) {
	if how.Ways == stored.Create {
		how.refuse(j, j.Targets, stored.Create, fieldpath.Path{fieldpath.Key("metadata"), fieldpath.Key("name")},
			"is that of an object that is already deployed", "Apply it, or give it a new name.")
	}
}

// mostStored is the largest request that etcd takes by default.
const mostStored = 3 << 19

// NearLimit is the least text from which, without aliases, an object can reach a limit. JSON spends six bytes on a <.
const NearLimit = validation.TotalAnnotationSizeLimitB / 8

func size(j *judge.Judge, how Applying, in finding.Releases) {
	whole := jsonSize(j.Root)
	kept := whole
	if j.Catalog.API(j.APIVersion, j.Kind) != nil && j.Kind != "CustomResourceDefinition" {
		kept = textSize(j.Root) // These are stored in a binary form, which has at least their texts.
	}
	if kept > mostStored && j.Kind != "Secret" && j.Kind != "ConfigMap" { // Their own limit is lower.
		j.TypeField("kind").Only(in).ReportSentence(rule.TooLarge,
			"the object has %d KiB, and etcd stores at most %d KiB by default", kept>>10, mostStored>>10).
			Explain("A dry run passes it, and the real request fails.")
		return
	}
	total := len(corev1.LastAppliedConfigAnnotation) + whole
	for _, entry := range j.Root.At("metadata", "annotations").Entries() {
		if entry.Key == corev1.LastAppliedConfigAnnotation {
			total -= jsonSize(&entry)
		} else {
			total += len(entry.Key) + len(entry.Text)
		}
	}
	if total > validation.TotalAnnotationSizeLimitB && !how.Helm {
		how.refuse(j, in&^j.Rejected, stored.ClientSide, fieldpath.Path{fieldpath.Key("metadata")},
			fmt.Sprintf("would need %d KiB of annotations to hold kubectl's copy of the object, and may have %d KiB",
				(total+1023)>>10, validation.TotalAnnotationSizeLimitB>>10),
			"Apply it server-side.")
	}
}

// jsonSize is the length of a node as kubectl encodes it.
func jsonSize(n *tree.Node) int {
	switch n.Kind {
	case tree.Null:
		return len("null")
	case tree.String:
		return quotedSize(n.Text)
	case tree.List, tree.Map:
		total := 1 + max(len(n.Items), 1)
		for i := range n.Items {
			total += jsonSize(&n.Items[i])
			if n.Kind == tree.Map {
				total += quotedSize(n.Items[i].Key) + 1
			}
		}
		return total
	}
	return len(n.Text)
}

func quotedSize(text string) int {
	total := len(text) + 2
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\' || c == '\n' || c == '\r' || c == '\t':
			total++
		case c < ' ' || c == '<' || c == '>' || c == '&':
			total += 5
		}
	}
	return total
}

func textSize(n *tree.Node) int {
	total := len(n.Str())
	for i := range n.Items {
		total += textSize(&n.Items[i])
	}
	return total
}
