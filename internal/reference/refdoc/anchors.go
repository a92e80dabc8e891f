package refdoc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/gosource"
)

// AnchorStyle is a way of making the anchors of types. The others than our own keep the links to another generator's pages working.
type AnchorStyle string

// The styles.
const (
	OwnAnchors             AnchorStyle = "kubelore"                   // example.com-v1-backupspec
	CRDRefDocs             AnchorStyle = "crd-ref-docs"               // backupspec
	Genref                 AnchorStyle = "genref"                     // example-com-v1-BackupSpec
	GenCRDAPIReferenceDocs AnchorStyle = "gen-crd-api-reference-docs" // example.com/v1.BackupSpec
)

// AnchorStyles lists them, the default first.
func AnchorStyles() []string {
	return []string{string(OwnAnchors), string(CRDRefDocs), string(Genref), string(GenCRDAPIReferenceDocs)}
}

// typeAnchor is the anchor of a type in an API version.
func (o Options) typeAnchor(group, version, name string) string {
	group, version = slug(GroupName(group), true), slug(version, false)
	switch o.Anchors {
	case CRDRefDocs:
		return slug(name, false) + o.headingNumber(group, version, name)
	case Genref:
		return strings.ReplaceAll(group, ".", "-") + "-" + version + "-" + Identifier(name)
	case GenCRDAPIReferenceDocs:
		return group + "/" + version + "." + Identifier(name)
	default:
		return group + "-" + version + "-" + slug(name, false)
	}
}

// headingNumber is what Markdown renderers add to the anchor of a heading that comes again. crd-ref-docs has a heading
// for each type, and its packages in order of group and version.
func (o Options) headingNumber(group, version, name string) string {
	earlier := 0
	for i := 0; o.GoSource != nil && i < len(o.GoSource.Packages); i++ {
		p := o.GoSource.Packages[i]
		if p.Group == group && p.Version == version {
			break
		}
		if slices.ContainsFunc(p.Types, func(t *gosource.Type) bool { return strings.EqualFold(t.Name, name) }) {
			earlier++
		}
	}
	if earlier == 0 {
		return ""
	}
	return "-" + strconv.Itoa(earlier)
}

// packageAnchor is the anchor of an API version as a whole.
func (o Options) packageAnchor(group, version string) string {
	group, version = slug(GroupName(group), true), slug(version, false)
	switch o.Anchors {
	case CRDRefDocs:
		return strings.ReplaceAll(group, ".", "") + version
	case GenCRDAPIReferenceDocs:
		return group + "/" + version
	default:
		return group + "-" + version
	}
}
