package builtin

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubelore/kubelore/check/internal/rule"
)

func (p *pod) environment(list value) {
	var names seen
	for e := range list.Items() {
		name := e.Get("name")
		if required(name) {
			variableName(name)
			// A variable may build on its earlier value.
			line := names.add(name.Str(), name)
			if line != 0 && !strings.Contains(e.Get("value").Str(), "$("+name.Str()+")") {
				name.Report(rule.DuplicateEnv, "sets %s again, which hides the value on line %d", name, line)
			}
		}
		if from := e.Get("valueFrom"); from.Set() {
			if !e.Get("value").Empty() {
				forbidden(from, "together with value")
			}
			p.valueSource(from)
		}
	}
}

func variableName(v value) {
	switch text := v.Str(); {
	case plainWord(text) && text[0] >= 'A', len(validation.IsEnvVarName(text)) == 0:
	case len(validation.IsRelaxedEnvVarName(text)) == 0:
		v.NeedsGate("RelaxedEnvironmentVariableValidation",
			"is "+v.String()+", a name that starts with a digit or has special characters")
	default:
		v.Report(rule.InvalidName, "is %s, but a variable's name is printable ASCII without =", v)
	}
}

func (p *pod) valueSource(from value) {
	exactlyOne(from, "fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef")
	for name, v := range from.Fields() {
		switch name {
		case "fieldRef":
			fieldRef(v, false)
		case "resourceFieldRef":
			resourceFieldRef(v)
		case "configMapKeyRef", "secretKeyRef":
			dnsName.required(v.Get("name"))
			dataKey.required(v.Get("key"))
		case "fileKeyRef":
			if required(v.Get("key")) {
				variableName(v.Get("key"))
			}
			if required(v.Get("path")) {
				noBacksteps(v.Get("path"))
			}
			if volume := v.Get("volumeName"); required(volume) && !p.volumeIs(volume.Str(), "emptyDir") {
				volume.Report(rule.UnknownVolume, "is %s, which is not an emptyDir volume of the pod", volume)
			}
		}
	}
}

func environmentSources(list value) {
	for source := range list.Items() {
		if prefix := source.Get("prefix"); !prefix.Empty() {
			variableName(prefix)
		}
		exactlyOne(source, "configMapRef", "secretRef")
		for _, kind := range []string{"configMapRef", "secretRef"} {
			// The server checks this name as it would a prefix, so it may end in a dash.
			name := source.Get(kind).Get("name")
			if source.Get(kind).Set() && required(name) && !dnsName.fits(maskDash(name.Str())) {
				dnsName.check(name)
			}
		}
	}
}

// fieldRef checks a reference to one of the pod's own fields.
func fieldRef(v value, inVolume bool) {
	enum(v.Get("apiVersion"), "v1")
	path := v.Get("fieldPath")
	if !required(path) {
		return
	}
	if field, key, ok := strings.Cut(path.Str(), "['"); ok && strings.HasSuffix(key, "']") {
		key = strings.TrimSuffix(key, "']")
		if (field != "metadata.labels" || !labelKey.fits(key)) &&
			(field != "metadata.annotations" || !annotationKey.fits(key)) {
			path.Report(rule.InvalidValue,
				"is %s, but only a valid key of metadata.labels or metadata.annotations may go in brackets", path)
		}
		return
	}
	switch path.Str() {
	case "metadata.name", "metadata.namespace", "metadata.uid":
		return
	case "metadata.labels", "metadata.annotations":
		if inVolume {
			return
		}
	case "spec.nodeName", "spec.host", "spec.serviceAccountName",
		"status.hostIP", "status.podIP", "status.podIPs", "status.hostIPs":
		if path.Str() == "status.hostIPs" {
			path.NeedsGate("PodHostIPs", "is status.hostIPs")
		}
		if !inVolume {
			return
		}
	}
	choices := "spec.nodeName, spec.serviceAccountName, status.hostIP, status.hostIPs, status.podIP, status.podIPs"
	if inVolume {
		choices = "metadata.labels, metadata.annotations"
	}
	path.Report(rule.InvalidValue, "is %s, which the downward API does not offer here", path).
		Explain("Use metadata.name, metadata.namespace, metadata.uid, %s, or one key like metadata.labels['app'].",
			choices)
}

func resourceFieldRef(v value) {
	resource := v.Get("resource")
	if !required(resource) {
		return
	}
	side, name, _ := strings.Cut(resource.Str(), ".")
	units := []string{"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"}
	switch huge := strings.HasPrefix(name, hugePages); {
	case (side != "limits" && side != "requests") ||
		(name != "cpu" && name != "memory" && name != "ephemeral-storage" && !huge):
		resource.Report(rule.InvalidValue,
			"is %s, but must be limits or requests, a dot, and cpu, memory, ephemeral-storage or a hugepages size",
			resource)
		return
	case huge:
		resource.NeedsGate("DownwardAPIHugePages", "names huge pages")
	case name == "cpu":
		units = []string{"1m", "1"}
	}
	if divisor, ok := quantity(v.Get("divisor")); ok && !divisor.IsZero() {
		for _, unit := range units {
			if divisor.String() == unit {
				return
			}
		}
		v.Get("divisor").Report(rule.InvalidValue,
			"is %s, but for %s must be one of %s", v.Get("divisor"), name, strings.Join(units, ", "))
	}
}
