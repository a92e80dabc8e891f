package main

import (
	"fmt"
	"slices"
)

func (b *bench) diffGrowth() []row {
	return slices.Concat(
		tenfold("`diff` that halves an enum of 5,000", 5000, b.crdPair("enum", halvedEnum), cpu),
		tenfold("`diff` of 60 tightened rules", 60, b.crdPair("rules", tightenedRules), cpu),
		tenfold("`diff` of aliases for 40,960 fields", 10, b.crdPair("aliases", aliasedFields), cpu, memory))
}

// crdPair compares two CRDs, given the properties of their spec and what follows those.
func (b *bench) crdPair(name string, properties func(n int, tight bool) []part) func(n int) *command {
	const head = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, required: [spec], properties: {spec: {type: object, properties: {`
	return func(n int) *command {
		side := func(side string, tight bool) string {
			return b.write(fmt.Sprintf("%s-%d-%s.yaml", name, n, side), slices.Concat([]part{once(head)}, properties(n, tight), []part{once("}}}}\n")})...)
		}
		return b.kubelore("diff", side("old", false), side("new", true))
	}
}

func halvedEnum(n int, tight bool) []part {
	if tight {
		n /= 2
	}
	return []part{once("a: {type: string, enum: ["), {n, "v<n>, "}, once("]}}")}
}

func tightenedRules(n int, tight bool) []part {
	comparison := ">="
	if tight {
		comparison = ">"
	}
	return []part{
		{n, "f<n>: {type: integer}, "}, once("}, x-kubernetes-validations: ["),
		{n, "{rule: '!has(self.f<n>) || self.f<n> " + comparison + " 0'}, "}, once("]"),
	}
}

// aliasedFields has n fields, each of which is the same binary tree with 4,096 leaves.
func aliasedFields(n int, tight bool) []part {
	tree := "{type: string, maxLength: 10}"
	if tight {
		tree = "{type: string, maxLength: 5}"
	}
	for level := range 12 {
		tree = fmt.Sprintf("{type: object, properties: {a: &l%d %s, b: *l%[1]d}}", level, tree)
	}
	return []part{once("first: &tree " + tree), {n - 1, ", f<n>: *tree"}, once("}")}
}
