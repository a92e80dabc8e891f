package since

import "github.com/kubelore/kubelore/finding"

// These are about updates, for which servers of 1.21, 1.25, 1.30 and 1.34 were asked.
// The exact release between two of those, or before them, is model-labelled.
const (
	BudgetMutable          finding.Release = 15 // the spec of a PodDisruptionBudget may change
	ServerSideApply        finding.Release = 16 // a server takes an apply by default
	EventsFixed            finding.Release = 22 // an apply cannot change an events.k8s.io Event
	DriverCapacityMutable  finding.Release = 23 // a CSIDriver's storageCapacity may change
	AllocationsKept        finding.Release = 23 // a Service keeps its address and ports if an update leaves them out
	ClassSetLater          finding.Release = 26 // a claim without a storage class may be given one
	DriverPolicyMutable    finding.Release = 29 // a CSIDriver's podInfoOnMount and fsGroupPolicy may change
	ReferenceNameDefaulted finding.Release = 30 // a server-side apply takes a local reference without a name
	HistoryLimitMutable    finding.Release = 31 // a StatefulSet's revisionHistoryLimit may change
	ServiceRangeAdded      finding.Release = 33 // a ServiceCIDR may gain a range of the other IP family
	AttributesClassUndone  finding.Release = 34 // a claim's attributes class may go while it is not in effect
)
