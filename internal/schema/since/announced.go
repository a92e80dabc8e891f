package since

import "github.com/kubelore/kubelore/finding"

// These are deprecations, and the releases from which a deprecated thing has no effect. A server's verdict does not
// show them, so they are inferred whichever servers were asked: from warnings, descriptions and model-labelled dates.
const (
	GitRepoDeprecated                 finding.Release = 11
	PhotonDeprecated                  finding.Release = 11
	SysctlAnnotationIgnored           finding.Release = 11
	UnreadyAnnotationDeprecated       finding.Release = 11
	CriticalPodDeprecated             finding.Release = 13
	BetaPlatformLabelsDeprecated      finding.Release = 14
	CriticalPodIgnored                finding.Release = 16
	PhotonGone                        finding.Release = 16
	ScaleIODeprecated                 finding.Release = 16
	BetaCloudLabelsDeprecated         finding.Release = 17
	IngressClassAnnotationDeprecated  finding.Release = 18
	SeccompAnnotationDeprecated       finding.Release = 19
	MasterLabelDeprecated             finding.Release = 20
	FlockerQuobyteStorageOSDeprecated finding.Release = 22
	ScaleIOGone                       finding.Release = 22
	FlexVolumeDeprecated              finding.Release = 23
	UnreadyAnnotationIgnored          finding.Release = 24
	MasterRoleGone                    finding.Release = 24
	FlockerQuobyteStorageOSGone       finding.Release = 25
	GlusterFSDeprecated               finding.Release = 25
	FQDNEndpointsDeprecated           finding.Release = 26
	GlusterFSGone                     finding.Release = 26
	SeccompAnnotationIgnored          finding.Release = 27
	CephDeprecated                    finding.Release = 28
	AppArmorAnnotationDeprecated      finding.Release = 30
	CephGone                          finding.Release = 31
	MountableSecretsDeprecated        finding.Release = 32
	GitRepoGone                       finding.Release = 33
	PreferCloseDeprecated             finding.Release = 35
	ExternalIPsDeprecated             finding.Release = 36
)
