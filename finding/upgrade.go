package finding

// Upgrade is what happens to a set of objects on the way from one release to another.
// Its Result is that of a check for every release on the way.
type Upgrade struct {
	From      Release `json:"from"`
	To        Release `json:"to"`
	Ready     bool    `json:"ready"`     // nothing blocks, and everything was checked
	Blocking  int     `json:"blocking"`  // objects that stop working on the way
	Reachable Release `json:"reachable"` // the furthest release, up to To, before any of them does

	// Plans has the order of the upgrade, once for the environments that run the same releases.
	Plans []Plan `json:"plans"`

	Steps     []Step    `json:"steps"`
	Existing  []Impact  `json:"existing"`  // what is found at From already
	Unchecked []Impact  `json:"unchecked"` // why some objects could not be judged
	Unlisted  []string  `json:"unlisted"`  // what a cluster would not list, and why
	Written   []string  `json:"written"`   // the files that were rewritten; the rest describes them as they are now
	Patch     string    `json:"patch,omitempty"`
	Objects   []Outlook `json:"objects"` // in place of the Result's

	// Stuck are the Helm releases, as namespace/name, whose stored record holds an API that From no longer serves.
	// Helm cannot upgrade them until the record is repaired, and the report is not Ready.
	Stuck []string `json:"stuck,omitempty"`

	// Edited has, with Patch, the new contents of the files by their names.
	Edited map[string][]byte `json:"-"`

	// Command is the shell command that makes the report again, for the HTML page to show. It may be empty.
	Command string `json:"-"`

	// Routes has each operator that moves, by name.
	Routes []OperatorRoute `json:"routes,omitempty"`
	// OnlyOperators says that Kubernetes stays at one release, which From, To and Reachable are.
	// The report is then on the objects of those operators alone.
	OnlyOperators bool `json:"onlyOperators,omitempty"`
	// Operator is the one route, if only one operator moves and Kubernetes does not.
	Operator *OperatorRoute `json:"operator,omitempty"`
	Result
}

// Step is what one release changes for the objects.
type Step struct {
	Release  Release  `json:"release"`            // for an operator, the release of Kubernetes on which the plan moves it
	Operator string   `json:"operator,omitempty"` // empty for a release of Kubernetes
	Version  string   `json:"version,omitempty"`  // the operator's release
	Impacts  []Impact `json:"impacts"`
}

// Impact is a finding, seen as part of an upgrade.
type Impact struct {
	Change   string `json:"change,omitempty"` // one of the changes below, or empty outside a step
	Blocks   bool   `json:"blocks"`
	Evidence string `json:"evidence,omitempty"` // how an object of a cluster is known to be written this way
	Operator string `json:"operator,omitempty"` // that an operator-unsupported is about
	Finding
}

// The changes that an Impact can be.
const (
	ChangeAPIRemoved    = "api-removed"
	ChangeFieldRemoved  = "field-removed"
	ChangeTightened     = "tightened"
	ChangeStopsWorking  = "stops-working"
	ChangeNewBehavior   = "new-behavior"
	ChangeTakesEffect   = "takes-effect"
	ChangeDeprecated    = "deprecated"
	ChangePassing       = "passing"
	ChangeStoredVersion = "stored-version"

	// These are about the cluster, and not about one of the report's objects.
	ChangeOperatorUnsupported = "operator-unsupported"
	ChangeChartUnsupported    = "chart-unsupported"
	ChangeKubeletSkew         = "kubelet-skew"
	ChangeNoDrain             = "no-drain"
)

// Outlook is how one object fares.
type Outlook struct {
	Object
	Evidence    string   `json:"evidence,omitempty"`
	BlockedFrom Release  `json:"blockedFrom,omitempty"` // the first release on the way that breaks it
	Broken      Releases `json:"broken"`                // the releases on the way that refuse it or lose something
	Deprecated  Releases `json:"deprecated"`            // those in which it uses something deprecated
	Fix         *Fix     `json:"fix,omitempty"`
	Decisions   []string `json:"decisions,omitempty"` // what is left for a person, and why
	Edits       []string `json:"edits,omitempty"`     // all that the first decision takes, if it is a move to another API version
	Guide       string   `json:"guide,omitempty"`     // the address of the operator's guide to that move
	StaysBroken bool     `json:"staysBroken"`         // it blocks, and still would after the files are rewritten

	OnTheWay *OperatorOutlook `json:"onTheWay,omitempty"` // if the object's operator moves
}

// Fix is a rewrite of one object that keeps its behaviour.
type Fix struct {
	APIVersion string   `json:"apiVersion"` // afterwards
	Changes    []string `json:"changes"`
	Both       Releases `json:"both"`              // the releases that take the old form and the new
	Works      Releases `json:"works"`             // those that take the new
	Refused    string   `json:"refused,omitempty"` // why it has to be made by hand
	Applied    bool     `json:"applied"`
	NeededBy   string   `json:"neededBy,omitempty"` // the first release on the way, of Kubernetes or of Operator, that breaks the old form

	Operator *OperatorFix `json:"operator,omitempty"` // if the fix is for the object's operator
}

// OperatorRoute is the way through an operator's releases.
type OperatorRoute struct {
	Name        string   `json:"name"`
	From        string   `json:"from"`
	To          string   `json:"to"`
	Reachable   string   `json:"reachable"`   // the furthest release before any object stops working
	Milestones  []string `json:"milestones"`  // From, To, and those between at which something happens to an object
	RulesNotRun bool     `json:"rulesNotRun"` // To has CEL rules for the objects, and has not been pulled
}

// OperatorOutlook is how one object fares at the milestones of an operator's upgrade.
type OperatorOutlook struct {
	Operator    string   `json:"operator"`
	BlockedFrom string   `json:"blockedFrom,omitempty"`
	Broken      []string `json:"broken,omitempty"`
	Deprecated  []string `json:"deprecated,omitempty"`
	Both        []string `json:"both,omitempty"` // where the old form and the fixed one work

	ByHand *OperatorFix `json:"byHand,omitempty"` // the releases that serve the API version to which Edits lead
}

// OperatorFix is the releases of an operator that take a fixed object, spelt as in [Operator].
type OperatorFix struct {
	Both     string `json:"both"`     // the old form and the new
	Works    string `json:"works"`    // the new
	Earliest string `json:"earliest"` // the first on the way that takes the new
}
