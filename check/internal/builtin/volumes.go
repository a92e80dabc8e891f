package builtin

import (
	"path"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func (p *pod) volume(v value) {
	var kept finding.Releases
	first := ""
	for name, source := range v.Fields() {
		if name == "name" {
			continue
		}
		if first != "" {
			forbidden(source.Only(kept), "together with "+first+": a volume has one source")
		} else {
			first = name
		}
		kept |= source.SeenIn()
		p.volumeSource(name, source, v)
	}
	// No source at all means emptyDir, but that default comes before a gated source is dropped.
	if first != "" && first != "image" {
		v.Unless(kept|v.Judge().Rejected).Report(rule.MissingField, "has no source left once %s is dropped", first)
	}
}

func (p *pod) volumeSource(name string, v, volume value) {
	switch name {
	case "emptyDir":
		notNegativeQuantity(v.Get("sizeLimit"))
	case "configMap":
		required(v.Get("name"))
		projectedFiles(v, true)
	case "secret":
		required(v.Get("secretName"))
		projectedFiles(v, true)
	case "downwardAPI":
		projectedFiles(v, true)
	case "projected":
		p.projection(v)
	case "persistentVolumeClaim":
		required(v.Get("claimName"))
	case "ephemeral":
		p.ephemeralVolume(v, volume)
	case "image":
		if p.standalone {
			required(v.Get("reference"))
		}
		enum(v.Get("pullPolicy"), "Always", "IfNotPresent", "Never")
	case "gitRepo":
		required(v.Get("repository"))
		descendingPath(v.Get("directory"))
		deprecatedVolume(name, v)
	case "csi":
		driverName(v.Get("driver"))
		if ref := v.Get("nodePublishSecretRef"); ref.Set() {
			dnsName.required(ref.Get("name"))
		}
	default:
		storageSource(name, v, volume.Get("name").Str())
	}
}

func fileMode(v value) {
	if n := v.Int(); n < 0 || n > 0o777 {
		fault := v.Report(rule.OutOfRange, "is %s, but a file mode is from 0 to 0777 (511)", v)
		if text := strconv.FormatInt(n, 10); fault != nil && len(text) == 3 && strings.Trim(text, "01234567") == "" {
			octal, _ := strconv.ParseInt(text, 8, 64) // Its digits were just checked.
			fault.Suggest("0" + text)
			fault.Explain("Without the leading zero it is decimal. In JSON, write %d.", octal)
		}
	}
}

// projectedFiles checks the keys or fields that a source writes as files, alone in its volume or not.
func projectedFiles(source value, alone bool) {
	fileMode(source.Get("defaultMode"))
	var paths seen
	for item := range source.Get("items").Items() {
		at := item.Get("path")
		projectedPath(at)
		fileMode(item.Get("mode"))
		if alone {
			overlap(&paths, at)
		}
		if source.Name() != "downwardAPI" {
			required(item.Get("key"))
			continue
		}
		exactlyOne(item, "fieldRef", "resourceFieldRef")
		if ref := item.Get("fieldRef"); ref.Set() {
			fieldRef(ref, true)
		}
		if ref := item.Get("resourceFieldRef"); ref.Set() {
			required(ref.Get("containerName"))
			resourceFieldRef(ref)
		}
	}
}

// overlap warns of a file that is written twice, or is also the folder of another.
func overlap(paths *seen, at value) {
	if at.Empty() {
		return
	}
	file := path.Clean(at.Str())
	line := max(paths.line(file+"/"), paths.add(file, at))
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		line = max(line, paths.line(dir))
		paths.add(dir+"/", at)
	}
	if line != 0 {
		at.Report(rule.SuspiciousValue, "is %s, which overlaps the path on line %d", at, line)
	}
}

func (p *pod) projection(v value) {
	fileMode(v.Get("defaultMode"))
	if v.Get("sources").Empty() {
		v.Key().Report(rule.SuspiciousValue, "has no sources, so the volume is empty")
	}
	var paths, all seen
	for source := range v.Get("sources").Items() {
		atMostOne(source, "secret", "configMap", "downwardAPI",
			"serviceAccountToken", "clusterTrustBundle", "podCertificate")
		if source.Empty() {
			source.Report(rule.SuspiciousValue, "projects nothing")
		}
		for name, part := range source.Fields() {
			switch name {
			case "serviceAccountToken":
				between(part.Get("expirationSeconds"), 600, 1<<32)
				required(part.Get("path"))
				projectedPath(part.Get("path").From(since.TokenPathChecked))
				overlap(&all, part.Get("path"))
			case "clusterTrustBundle":
				trustBundleProjection(part)
				paths.unique(part.Get("path"))
			case "podCertificate":
				signerName(part.Get("signerName"))
				requiredEnum(part.Get("keyType"), "RSA3072", "RSA4096",
					"ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519")
			default:
				if name != "downwardAPI" {
					required(part.Get("name"))
				}
				projectedFiles(part, false)
				for item := range part.Get("items").Items() {
					if at := item.Get("path"); !paths.has(at.Str()) {
						overlap(&all, at)
					}
					paths.unique(item.Get("path"))
				}
			}
		}
	}
}

func trustBundleProjection(v value) {
	exactlyOne(v, "name", "signerName")
	projectedPath(v.Get("path"))
	if v.Get("name").Set() {
		required(v.Get("name"))
		forbidden(v.Get("labelSelector"), "together with name")
	} else if v.Get("signerName").Set() {
		signerName(v.Get("signerName"))
		selector(v.Get("labelSelector"))
	}
}

func (p *pod) ephemeralVolume(v, volume value) {
	template := v.Get("volumeClaimTemplate")
	if !present(template) {
		return
	}
	templateMetadata(template.Get("metadata"))
	claimSpec(template.Get("spec"))
	if !p.standalone {
		return
	}
	podName, _ := generatedName(v.Judge().Object().Get("metadata"))
	claim := podName + "-" + volume.Get("name").Str()
	if len(claim) > 253 {
		volume.Get("name").Only(v.SeenIn()).Report(rule.InvalidName,
			"makes a claim name of more than 253 characters once the pod's name is put before it")
	}
	for other := range p.spec.Get("volumes").Items() {
		if name := other.Get("persistentVolumeClaim").Get("claimName"); name.Str() == claim {
			name.Only(v.SeenIn()).Report(rule.ConflictingFields,
				"names the claim that the ephemeral volume on line %d will create", volume.Line())
		}
	}
}

// templateMetadata is the metadata of a claim template, which may hold only labels and annotations.
func templateMetadata(v value) {
	labelsAndAnnotations(v)
	for name, field := range v.Fields() {
		zero := field.Node().Text == "0" || field.IsString() && field.Empty()
		if name != "labels" && name != "annotations" && !zero {
			forbidden(field, "here: the template takes only labels and annotations")
		}
	}
}
