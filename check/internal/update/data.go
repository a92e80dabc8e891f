package update

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
)

const whileImmutable = "cannot change once immutable is true"

func configMap(object field) {
	if flag := object.get("immutable"); flag.old == true {
		flag.fixedAs("cannot be switched off")
		object.get("data").fixedAs(whileImmutable)
		object.get("binaryData").fixedAs(whileImmutable)
	}
}

// secretObject shows no value, and no key that only the old object has: a value can slip into the place of a key.
func secretObject(object field) {
	object.get("type").fixedOpenly()
	flag, data := object.get("immutable"), object.get("data")
	if flag.old != true {
		return
	}
	flag.fixedOpenly()
	if !data.changed() || object.encrypted {
		return
	}
	for _, key := range data.keys() {
		for _, name := range []string{"stringData", "data"} {
			if entry := data.entry(key); entry.changed() && object.j.Root.Get(name).Get(key) != nil {
				entry.path = object.get(name).entry(key).path
				entry.refuse(rule.ImmutableField, entry.change()+", but the data "+whileImmutable, recreateData)
				return
			}
		}
	}
	data.refuse(rule.ImmutableField, "loses a key, but it "+whileImmutable, recreateData)
}

// fixedOpenly is fixed for what is no secret in a Secret. YAML adds to a value whatever is indented below it.
func (f field) fixedOpenly() {
	isWord := func(value any) bool { return !strings.ContainsAny(stored.AsText(value), " \n") }
	hidden := f.hidden
	f.hidden = !isWord(f.old) || !isWord(f.new)
	f.fixed()
	f.hidden = hidden
}
