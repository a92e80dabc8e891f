package refdoc

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
	"unicode"

	"github.com/kubelore/kubelore/openapi"
)

// names hands out each name once.
type names map[string]bool

func (n names) claim(name string) string { return n.claimWith(name, "-") }

func (n names) claimWith(name, separator string) string {
	unique := name
	for i := 2; n[unique]; i++ {
		unique = name + separator + strconv.Itoa(i)
	}
	n[unique] = true
	return unique
}

// slug keeps what is safe in an anchor and a file name, and spells out every other character by its number.
// It is lower case, as GitHub makes anchors and some file systems make names.
func slug(text string, keepDots bool) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9', r == '-' && i > 0:
			out.WriteRune(r)
		case r >= 'A' && r <= 'Z':
			out.WriteRune(unicode.ToLower(r))
		case r == '.' && keepDots && i > 0 && i < len(text)-1:
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "--%x", r)
		}
	}
	return cmp.Or(out.String(), "--")
}

func (b *builder) pageAnchor() string {
	anchor := b.typeAnchor(b.Kind.Group(), b.Kind.Version(), b.Kind.Name())
	for _, name := range b.Start {
		anchor = childAnchor(anchor, name)
	}
	return anchor
}

func childAnchor(parent, name string) string { return parent + "." + slug(name, false) }

// pageFile follows the layout of the public CRD schema catalogs: group/kind_version.
func pageFile(k *openapi.Kind, start []string) string {
	name := slug(k.Name(), false)
	for _, field := range start {
		name = childAnchor(name, field)
	}
	return SafeName(GroupName(k.Group())) + "/" + shorten(name+"_"+slug(k.Version(), false))
}

// SafeName makes any text into one element of a path, which is never . or .. and never hidden.
func SafeName(text string) string { return shorten(slug(text, true)) }

func shorten(name string) string {
	const limit = 200 // File systems allow 255 bytes.
	if len(name) <= limit {
		return name
	}
	digest := fnv.New32a()
	_, _ = digest.Write([]byte(name))
	return fmt.Sprintf("%s-%08x", name[:limit], digest.Sum32())
}

// Identifier makes text into an exported name that Go and TypeScript both take.
func Identifier(text string) string {
	name := camel(text)
	if name == "" || name[0] <= '9' {
		return "X" + name
	}
	return name
}

func camel(text string) string {
	var out strings.Builder
	startsWord := true
	for _, r := range text {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			startsWord = true
			continue
		}
		if startsWord {
			r = unicode.ToUpper(r)
		}
		out.WriteRune(r)
		startsWord = false
	}
	return out.String()
}

// splitDefinition divides io.k8s.api.core.v1.Pod into its package and its short name.
func splitDefinition(name string) (pkg, short string) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], name[i+1:]
}

// Segment spells a field's name within a dotted path, in quotes if it would read as several.
func Segment(name string) string {
	if name == "" || strings.ContainsAny(name, `.[]"`) {
		return strconv.Quote(name)
	}
	return name
}
