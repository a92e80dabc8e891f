package builtin

import (
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// fewVolumes is how many are searched one by one.
const fewVolumes = 64

func (p *pod) checkVolumes() {
	for claim := range p.claims.Items() {
		p.volumes.add(claim.Get("metadata").Get("name").Str(), claim)
	}
	fromClaims := p.volumes.n > 0
	var names seen
	if n := p.spec.Get("volumes").Len(); n > fewVolumes {
		p.byName = make(map[string]value, n)
	}
	for v := range p.spec.Get("volumes").Items() {
		name := v.Get("name")
		if _, known := p.byName[name.Str()]; !known && p.byName != nil {
			p.byName[name.Str()] = v
		}
		if fromClaims && p.isClaimTemplate(name.Str()) {
			continue // The claim template takes its place.
		}
		if v.Get("image").Set() {
			v = v.Only(v.Gate("ImageVolume")) // Elsewhere the whole volume is dropped.
			name = v.Get("name")
		}
		dnsLabel.required(name)
		names.unique(name)
		p.volumes.add(name.Str(), v)
		p.volume(v)
	}
}

func (p *pod) isClaimTemplate(name string) bool {
	for claim := range p.claims.Items() {
		if claim.Get("metadata").Get("name").Str() == name {
			return true
		}
	}
	return false
}

// volumeIs reports whether the named volume has a source of the given type. One without any is an emptyDir.
func (p *pod) volumeIs(name, source string) bool {
	v, found := p.byName[name]
	if p.byName == nil {
		for v = range p.spec.Get("volumes").Items() {
			found = v.Get("name").Str() == name
			if found {
				break
			}
		}
	}
	return found && (v.Get(source).Set() || (source == "emptyDir" && v.Len() == 1))
}

// declared reports whether the name is one of the pod's volumes, and makes it a fault if not.
func (p *pod) declared(name value) bool {
	if !required(name) || p.volumes.has(name.Str()) {
		return !name.Empty()
	}
	fault := name.Report(rule.UnknownVolume, "is %s, but the pod has no volume of that name", name)
	if fault != nil && p.byName == nil {
		var names []string
		for v := range p.spec.Get("volumes").Items() {
			names = append(names, v.Get("name").Str())
		}
		fault.Suggest(suggest.Closest(name.Str(), names))
	}
	return false
}

func (p *pod) volumeMounts(list, c value) {
	var paths seen
	for mount := range list.Items() {
		name, path := mount.Get("name"), mount.Get("mountPath")
		if p.declared(name) && p.volumeIs(name.Str(), "image") {
			// Where image volumes are dropped, their mounts go with them.
			mount = mount.Only(mount.Gate("ImageVolume"))
			name, path = mount.Get("name"), mount.Get("mountPath")
			mustBeEmpty(mount.Get("subPath").Before(since.ImageVolumeSubPath), "on an image volume before 1.33")
		}
		if required(path) {
			paths.unique(path)
		}
		for device := range c.Get("volumeDevices").Items() {
			if device.Get("name").Str() == name.Str() || device.Get("devicePath").Str() == path.Str() {
				mount.Only(device.SeenIn()).Report(rule.ConflictingFields,
					"uses the same volume or path as the device on line %d", device.Line())
			}
		}
		if mount.Len() > 2 {
			mountOptions(mount, c)
		}
	}
}

func mountOptions(mount, c value) {
	descendingPath(mount.Get("subPath"))
	descendingPath(mount.Get("subPathExpr"))
	if !mount.Get("subPath").Empty() {
		mustBeEmpty(mount.Get("subPathExpr"), "together with subPath")
	}
	propagation := mount.Get("mountPropagation")
	enumIfSet(propagation, "None", "HostToContainer", "Bidirectional")
	if propagation.Str() == "Bidirectional" && c.Judge().Kind != "PodPreset" && !c.Get("securityContext").Get("privileged").True() {
		propagation.Report(rule.ConflictingFields, "may be Bidirectional only in a privileged container")
	}
	recursive := mount.Get("recursiveReadOnly")
	enumIfSet(recursive, "Disabled", "IfPossible", "Enabled")
	if recursive.Str() == "IfPossible" || recursive.Str() == "Enabled" {
		if !mount.Get("readOnly").True() {
			forbidden(recursive, "unless readOnly is true")
		}
		if propagation.Set() && propagation.Str() != "None" {
			forbidden(recursive, "unless mountPropagation is None")
		}
	}
}

func (p *pod) volumeDevices(list value) {
	var names, paths seen
	for device := range list.Items() {
		name, path := device.Get("name"), device.Get("devicePath")
		names.unique(name)
		if p.declared(name) && !p.volumeIs(name.Str(), "persistentVolumeClaim") &&
			!p.volumeIs(name.Str(), "ephemeral") && !p.isClaimTemplate(name.Str()) {
			name.Report(rule.InvalidValue,
				"is %s, but only a persistentVolumeClaim or an ephemeral volume can be a block device", name)
		}
		if required(path) {
			paths.unique(path)
			noBacksteps(path)
		}
	}
}
