package since

import "github.com/kubelore/kubelore/finding"

// These are inferred: no server was asked on one side, or on either, so the exact release is model-labelled.
const (
	IngressPathIsText         finding.Release = 19 // an Ingress's path need not be a regular expression
	LongDriverName            finding.Release = 19 // a CSIDriver's name is no longer held to 63 bytes
	RollingUpdateKept         finding.Release = 19 // a StatefulSet's rollingUpdate survives the defaulting of its type
	RepeatedOwnersDropped     finding.Release = 20 // a repeated owner reference is dropped, with a warning
	IngressClassMayRepeat     finding.Release = 26 // the class annotation may stand beside an equal ingressClassName
	SelectorValuesChecked     finding.Release = 26 // the values in matchExpressions must be label values
	CELAuthorizer             finding.Release = 27 // an expression may ask the authorizer
	CSISecretNameRelaxed      finding.Release = 27 // the name of a CSI volume's Secret may have dots
	PrefixedJobLabels         finding.Release = 27 // a Job also gets labels under batch.kubernetes.io
	SpreadSelectorChecked     finding.Release = 27 // a spread constraint's labelSelector is validated
	StatefulSetNameIsLabel    finding.Release = 27 // a StatefulSet's name must be a DNS label
	TopologyMode              finding.Release = 27 // topology-mode replaces topology-aware-hints, and must match it
	ValidationActionsRequired finding.Release = 27 // a policy binding needs validationActions
	ExternalIPsTakePolicy     finding.Release = 28 // a Service with externalIPs may have an externalTrafficPolicy
	FailIndex                 finding.Release = 28 // a failure policy may have the action FailIndex
	HostPortDefaultsInPods    finding.Release = 28 // hostNetwork fills in hostPort only in Pods, and not in templates
	DataSourceGroupChecked    finding.Release = 29 // a data source's apiGroup must be a DNS name
	FailIndexNeedsLimit       finding.Release = 29 // FailIndex needs backoffLimitPerIndex
	HostSysctlsRefused        finding.Release = 29 // a pod may not set sysctls that it shares with the host
	ScheduleZoneRefused       finding.Release = 29 // a CronJob's schedule may not name a time zone
	TaintWithoutEffect        finding.Release = 35 // a device's taint may have the effect None
	CountersAcrossSlices      finding.Release = 35 // a device may consume the counters of another slice
	InitResizePolicyRefused   finding.Release = 35 // only a sidecar among init containers may have a resizePolicy
)
