package builtin

import (
	"net"
	"regexp"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// storageSource checks the sources that pods and PersistentVolumes share. The owner is the volume's name.
func storageSource(name string, v value, owner string) {
	persistent := v.Judge().Kind == "PersistentVolume" || v.Judge().Kind == "VolumeAttachment"
	deprecatedVolume(name, v)
	switch name {
	case "hostPath":
		if required(v.Get("path")) {
			noBacksteps(v.Get("path"))
		}
		enum(v.Get("type"), "Directory", "DirectoryOrCreate", "File",
			"FileOrCreate", "Socket", "CharDevice", "BlockDevice")
	case "nfs":
		required(v.Get("server"))
		if at := v.Get("path"); required(at) && !strings.HasPrefix(at.Str(), "/") {
			at.Report(rule.InvalidPath, "is %s, but must be absolute", at)
		}
	case "iscsi":
		iscsi(v, owner, persistent)
	case "fc":
		fibreChannel(v)
	case "flexVolume":
		required(v.Get("driver"))
		for key, option := range v.Get("options").Entries() {
			if domain, _, _ := strings.Cut(key, "/"); isKubernetesDomain(strings.ToLower(domain)) {
				option.Key().Report(rule.InvalidName, "uses kubernetes.io or k8s.io, which are reserved")
			}
		}
	case "glusterfs":
		requiredFields(v, "endpoints", "path")
		dnsLabel.check(v.Get("endpointsNamespace"))
	case "rbd":
		requiredFields(v, "monitors", "image")
	case "cephfs":
		required(v.Get("monitors"))
	case "flocker":
		if v.Get("datasetName").Empty() == v.Get("datasetUUID").Empty() {
			v.Report(rule.ConflictingFields, "needs exactly one of datasetName and datasetUUID")
		} else if strings.Contains(v.Get("datasetName").Str(), "/") {
			v.Get("datasetName").Report(rule.InvalidName, "must not contain a slash")
		}
	case "quobyte":
		quobyte(v)
	default:
		vendorSource(name, v, persistent)
	}
}

func isKubernetesDomain(domain string) bool {
	return strings.HasSuffix("."+domain, ".kubernetes.io") || strings.HasSuffix("."+domain, ".k8s.io")
}

func vendorSource(name string, v value, persistent bool) {
	secret := v.Get("secretRef")
	switch name {
	case "awsElasticBlockStore":
		required(v.Get("volumeID"))
		between(v.Get("partition"), 0, 255)
	case "gcePersistentDisk":
		required(v.Get("pdName"))
		between(v.Get("partition"), 0, 255)
	case "azureFile":
		requiredFields(v, "secretName", "shareName")
		if v.Get("secretNamespace").Set() {
			required(v.Get("secretNamespace"))
		}
	case "azureDisk":
		azureDisk(v)
	case "cinder":
		required(v.Get("volumeID"))
		secretReference(secret, persistent)
	case "vsphereVolume":
		required(v.Get("volumePath"))
	case "photonPersistentDisk":
		required(v.Get("pdID"))
	case "portworxVolume":
		required(v.Get("volumeID"))
	case "scaleIO":
		requiredFields(v, "gateway", "system", "volumeName")
	case "storageos":
		dnsLabel.required(v.Get("volumeName"))
		dnsLabel.optional(v.Get("volumeNamespace"))
		secretReference(secret, persistent)
	}
}

func secretReference(ref value, withNamespace bool) {
	if !ref.Set() {
		return
	}
	required(ref.Get("name"))
	if withNamespace {
		required(ref.Get("namespace"))
	}
}

// iscsiName is the three forms of RFC 3720 and RFC 3980, as loosely as servers take them.
var iscsiName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(iqn.*?\.[0-9]{4}-[0-9]{2}\.[-.0-9A-Za-z]+:[^\s,;*&$|]+|eui.[0-9A-Za-z]{16}|naa.[0-9A-Za-z]{32})$`)
})

func iscsi(v value, owner string, persistent bool) {
	requiredFields(v, "targetPortal", "iqn")
	initiator := v.Get("initiatorName")
	for _, name := range []value{v.Get("iqn"), initiator} {
		if name.Set() && !iscsiName().MatchString(name.Str()) {
			name.Report(rule.InvalidName, "is %s, which is not an iSCSI name like iqn.2020-01.com.example:disk", name)
		}
	}
	between(v.Get("lun"), 0, 255)
	secret := v.Get("secretRef")
	if v.Get("chapAuthDiscovery").True() || v.Get("chapAuthSession").True() {
		presentWhen(secret, "for CHAP authentication")
	}
	if persistent {
		secretReference(secret, false)
	}
	if initiator.Set() && len(owner)+len(v.Get("targetPortal").Str()) >= 64 {
		initiator.Report(rule.TooLarge, "needs the volume's name and targetPortal to be under 64 characters together")
	}
}

func fibreChannel(v value) {
	targets := v.Get("targetWWNs")
	if targets.Empty() == v.Get("wwids").Empty() {
		v.Report(rule.ConflictingFields, "needs exactly one of targetWWNs and wwids")
	} else if !targets.Empty() && presentWhen(v.Get("lun"), "with targetWWNs") {
		between(v.Get("lun"), 0, 255)
	}
}

func quobyte(v value) {
	requiredFields(v, "registry", "volume")
	maxLength(v.Get("tenant"), 64)
	registry := v.Get("registry")
	for address := range strings.SplitSeq(registry.Str(), ",") {
		if _, _, err := net.SplitHostPort(address); err != nil && !registry.Empty() {
			registry.Report(rule.InvalidAddress, "is %s, but must be host:port pairs with commas between", registry)
			return
		}
	}
}

func azureDisk(v value) {
	requiredFields(v, "diskName", "diskURI")
	enumIfSet(v.Get("cachingMode"), "None", "ReadOnly", "ReadWrite")
	enumIfSet(v.Get("kind"), "Shared", "Dedicated", "Managed")
	prefix := "https://"
	if v.Get("kind").Str() == "Managed" {
		prefix = "/subscriptions/"
	}
	if uri := v.Get("diskURI"); !uri.Empty() && !strings.HasPrefix(uri.Str(), prefix) {
		uri.Report(rule.InvalidAddress,
			"must start with %s for a disk of kind %s", prefix, orDefault(v.Get("kind"), "Shared"))
	}
}

func deprecatedVolume(name string, v value) {
	var deprecated, gone finding.Release
	advice := "use its CSI driver"
	switch name {
	case "gitRepo":
		deprecated, gone, advice = since.GitRepoDeprecated, since.GitRepoGone, "clone into an emptyDir from an init container"
	case "photonPersistentDisk":
		deprecated, gone = since.PhotonDeprecated, since.PhotonGone
	case "scaleIO":
		deprecated, gone = since.ScaleIODeprecated, since.ScaleIOGone
	case "flocker", "quobyte", "storageos":
		deprecated, gone = since.FlockerQuobyteStorageOSDeprecated, since.FlockerQuobyteStorageOSGone
	case "glusterfs":
		deprecated, gone = since.GlusterFSDeprecated, since.GlusterFSGone
	case "cephfs", "rbd":
		deprecated, gone = since.CephDeprecated, since.CephGone
	case "flexVolume":
		v.Key().From(since.FlexVolumeDeprecated).Report(rule.DeprecatedVolume,
			"is deprecated since 1.23; use a CSI driver")
		return
	default:
		return
	}
	const format = "is deprecated since %s and does not work from %s; %s"
	v.Key().From(deprecated).Report(rule.DeprecatedVolume, format, deprecated, gone, advice).EndsIn(gone)
}
