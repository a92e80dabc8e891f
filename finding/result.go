package finding

// Status is the verdict on an object for the targets.
type Status string

// The statuses.
const (
	Valid     Status = "valid"
	Invalid   Status = "invalid"
	Unchecked Status = "unchecked"
)

// Object is the verdict on one object.
type Object struct {
	File       string `json:"file"`
	Index      int    `json:"index"` // its place in the file, from 0, List items counted one by one
	Line       int    `json:"line"`
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
	Status     Status `json:"status"`

	Environments []string `json:"environments,omitempty"` // that deploy it

	// Both are nil for an unchecked object.
	Accepted  *Releases `json:"accepted,omitempty"`  // of all known releases, those whose server would take it
	Supported *Releases `json:"supported,omitempty"` // those that would also keep every field

	Operator *Operator `json:"operator,omitempty"` // for one that was judged by all the releases of an operator
}

// Operator is the releases of an operator, or of a series of CRDs, that take something.
type Operator struct {
	Name     string `json:"name"`
	Accepted string `json:"accepted"` // spans, like 2.10.1,2.14.0..2.20.2; empty for none
}

// OperatorRange is the releases of an operator that take all of its objects in a run.
type OperatorRange struct {
	Operator
	Targets string `json:"targets,omitempty"` // the releases that had to, if it is pinned
	Newest  string `json:"newest"`            // of those that are known

	// Beyond says that an object has a field or value that no known release has. Accepted takes no account of it.
	Beyond bool `json:"beyond,omitempty"`
}

// Skip is a document, a file or a directory that was passed over, and why.
type Skip struct {
	File   string `json:"file"`
	Line   int    `json:"line"` // 0 for a whole file or directory
	Reason string `json:"reason"`
	Kind   string `json:"kind,omitempty"` // of an object that was skipped on request
}

// Unseen is something that would be deployed, and was not read.
type Unseen struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	What   string `json:"what"` // like Helm release or kustomization
	Name   string `json:"name,omitempty"`
	Reason string `json:"reason"`
	Flag   string `json:"flag,omitempty"` // with which it would be read

	Remedy       string   `json:"remedy,omitempty"` // what the user can do to have it read; "" if it needs a cluster, a Secret or a plugin
	Environments []string `json:"environments,omitempty"`
}

// Summary counts what a run met.
type Summary struct {
	Files     int `json:"files"`
	Objects   int `json:"objects"`
	Valid     int `json:"valid"`
	Invalid   int `json:"invalid"`
	Unchecked int `json:"unchecked"`
	Skipped   int `json:"skipped"`

	PartlyChecked int `json:"partlyChecked,omitempty"` // among the valid and invalid ones

	Errors   int `json:"errors"` // among the findings
	Warnings int `json:"warnings"`

	Baselined int `json:"baselined,omitempty"` // findings left out because a baseline has them
}

// Result is the outcome of one run, in the order of its input.
type Result struct {
	Targets   Releases  `json:"targets"`
	Supported Releases  `json:"supported"` // the releases that support every checked object
	Objects   []Object  `json:"objects"`
	Findings  []Finding `json:"findings"`
	Skipped   []Skip    `json:"skipped"`
	Unseen    []Unseen  `json:"unseen"`
	Summary   Summary   `json:"summary"`

	Operators     []OperatorRange `json:"operators,omitempty"` // by name
	PartlyChecked []PartlyChecked `json:"partlyChecked,omitempty"`
}

// PartlyChecked is a custom resource that meets CEL rules which the catalog of operators cannot state.
type PartlyChecked struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`

	Fields []string `json:"fields"`         // that have such rules, like .spec.rules[0]
	Pull   string   `json:"pull,omitempty"` // the release whose real CRD has the rules, like keda@2.14.1
}
