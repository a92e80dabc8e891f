package since

import "github.com/kubelore/kubelore/finding"

// These are measured: real servers of the release and of the one before it were asked.
const (
	ExceptIsSmaller            finding.Release = 18 // an ipBlock's exception must be smaller than the block
	CrossNamespaceScope        finding.Release = 21 // a quota may have the gated scope CrossNamespacePodAffinity
	RoutableEndpoints          finding.Release = 21 // an EndpointSlice's addresses must be routable
	WholeHugePages             finding.Release = 21 // an amount of huge pages must be a whole number of them
	EventNamespaceRelaxed      finding.Release = 22 // an Event about a cluster-wide object may be in default
	IndexedHostNameChecked     finding.Release = 22 // an indexed Job's name must leave its pods valid host names
	ScheduleZoneParsed         finding.Release = 22 // a CronJob's schedule may name a time zone
	LongNodeID                 finding.Release = 23 // a CSI nodeID may have 256 bytes, up from 192
	ExternalNameDropsPolicy    finding.Release = 24 // an ExternalName Service loses its internalTrafficPolicy
	SysctlSlashes              finding.Release = 25 // a sysctl's name may have slashes
	TimeZoneField              finding.Release = 25 // a CronJob's timeZone is on by default
	TokenPathChecked           finding.Release = 30 // the path of a projected token is validated
	UnmaskedNeedsUserNamespace finding.Release = 30 // procMount: Unmasked needs hostUsers: false
	CABundleChecked            finding.Release = 31 // a CRD's conversion caBundle must hold certificates
	ClaimSourceInlined         finding.Release = 31 // a pod's resource claim names its source directly
	RevisionDataIsMap          finding.Release = 31 // a ControllerRevision's data must be a map
	BasicDeviceOptional        finding.Release = 33 // a device of a slice needs no basic
	CanonicalIPv6              finding.Release = 33 // an EndpointSlice's IPv6 addresses must be in canonical form
	ImageVolumeSubPath         finding.Release = 33 // a mount of an image volume may have a subPath
	KubeletPortAllowed         finding.Release = 33 // a LoadBalancer may expose the kubelet's port
	NodeSelectorValuesChecked  finding.Release = 33 // a node selector's values must be label values
	PodGenerationReset         finding.Release = 33 // the server sets a Pod's generation, whatever was sent
	ServiceNameChecked         finding.Release = 33 // a StatefulSet's serviceName must be a DNS label
	ContainerRestartRules      finding.Release = 34 // a container's restartPolicy is dropped without its gate
	DevicesNeedHostUsers       finding.Release = 34 // volumeDevices are refused with hostUsers: false
	PreferSameZone             finding.Release = 34 // trafficDistribution may be PreferSameZone by default
	ScaleTargetVersionChecked  finding.Release = 34 // the apiVersion of an autoscaler's references is validated
	StatefulSetPodsChecked     finding.Release = 34 // a StatefulSet's pod spec and claims are validated
)
