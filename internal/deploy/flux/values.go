package flux

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// addValues gives a request the values of a HelmRelease. The output has what is wrong with their sources.
func addValues(j *deployer.Job, request *helm.Request) (problems object.Output) {
	items := valueSources(j.Object)
	for i := range items {
		source := j.Find(deployer.ReferenceAt(j.Object, &items[i]))
		if source == nil || source.Kind != "ConfigMap" { // A Secret is not read, so that its values can reach no message.
			request.Incomplete = true
			continue
		}
		problems = problems.Plus(takeValues(request, &items[i], source).Output())
	}
	if values := j.Spec("values"); values.Is(tree.Map) {
		addStronger(request, helm.Values{Of: j.Object, Node: values})
	}
	for i := range request.Set {
		if p := &request.Set[i]; editsInlineValues(p.Key, j.Spec("values"), request.Values[:len(request.Values)-p.Overriders]) {
			p.Overriders = 0
		}
	}
	return problems
}

// addStronger adds values that win over all before them, including those that a targetPath has set.
func addStronger(request *helm.Request, values helm.Values) {
	request.Values = append(request.Values, values)
	for i := range request.Set {
		request.Set[i].Overriders++
	}
}

// editsInlineValues reports whether a targetPath leads into a map or a list of the inline values that no earlier source
// has a map for. Flux then writes into the inline values themselves, and so the targetPath wins over them.
func editsInlineValues(target string, inline *tree.Node, earlier []helm.Values) bool {
	keys := strings.FieldsFunc(target, func(r rune) bool { return r == '.' || r == '[' })
	for depth := 1; depth < len(keys); depth++ {
		own, isMerged := inline.At(keys[:depth]...), func(v helm.Values) bool { return v.Node.At(keys[:depth]...).Is(tree.Map) }
		if own.Is(tree.List) {
			index, err := strconv.Atoi(strings.TrimSuffix(keys[depth], "]"))
			return err == nil && index < len(own.Items)
		}
		if own.Is(tree.Map) && !slices.ContainsFunc(earlier, isMerged) {
			return true
		}
	}
	return false
}

// takeValues adds what an item of valuesFrom finds in its ConfigMap.
func takeValues(request *helm.Request, item *tree.Node, source *object.Object) *object.Failure {
	key := cmp.Or(item.Get("valuesKey").Str(), "values.yaml")
	text := source.Root().At("data", key)
	isHidden := source.Incomplete || object.IsUnknown(key) || strings.HasPrefix(text.Str(), "ENC[") || source.HasUnknowns && text == nil
	request.Incomplete = request.Incomplete || isHidden
	if target := item.Get("targetPath").Str(); target != "" && text != nil {
		request.Set = append(request.Set, parameterAt(target, item.Get("literal").True(), source, text))
		return nil
	}
	docs := source.Embedded(text)
	if len(docs) > 0 && docs[0].Root().Is(tree.Map) {
		docs[0].HasUnknowns = source.HasUnknowns
		addStronger(request, helm.Values{Of: docs[0], Node: docs[0].Root()})
		return nil
	}
	_, err := tree.ParseAll([]byte(text.Str()))
	switch {
	case isHidden:
	case text == nil && !item.Get("optional").True():
		return object.Failed(request.By.At(cmp.Or(item.Get("valuesKey"), item.Get("name"))), fmt.Errorf("%s has no key %s", source.Label(), key))
	case err != nil || len(docs) > 0 && !docs[0].Root().Is(tree.Null):
		return object.Failed(source.At(text), fmt.Errorf("%s in %s is not a YAML map of values", key, source.Label()))
	}
	return nil
}

// parameterAt sets one value as --set does. In quotes it is a string, and as a literal it is not parsed at all.
func parameterAt(target string, isLiteral bool, source *object.Object, text *tree.Node) helm.Parameter {
	p := helm.Parameter{Key: target, Value: text.Text, IsLiteral: isLiteral, Of: source, Node: text}
	for _, quote := range []string{"'", `"`} {
		if !isLiteral && strings.HasPrefix(text.Text, quote) && strings.HasSuffix(text.Text, quote) {
			p.Value, p.IsString = strings.Trim(text.Text, `'"`), true
		}
	}
	return p
}
