package finding

// Plan is the order in which to upgrade a cluster, so that every operator stays within what its project states.
type Plan struct {
	Environments []string `json:"environments"`

	// From and To are 0 if only operators move, and nothing says which release of Kubernetes runs.
	From     Release `json:"from,omitempty"`
	To       Release `json:"to,omitempty"`
	Evidence string  `json:"evidence,omitempty"` // for From, unless it was given

	Operators []Lane     `json:"operators"` // by name
	Steps     []PlanStep `json:"steps"`
	Gaps      []Gap      `json:"gaps"` // empty if such an order exists
}

// Lane is what a plan does with one operator.
type Lane struct {
	Name     string `json:"name"`
	From     string `json:"from,omitempty"` // empty if the input has its objects, and does not say which release runs
	To       string `json:"to,omitempty"`
	Evidence string `json:"evidence,omitempty"`

	Stages []Stage `json:"stages,omitempty"`
}

// Stage is one release of an operator on one release of Kubernetes, which a plan passes through.
type Stage struct {
	Kubernetes Release  `json:"kubernetes"`
	Version    string   `json:"version"`
	Support    *Support `json:"support,omitempty"` // nil if the catalog has no range for the release
}

// IsOutside reports whether the stage is known to lie outside what the operator's project states.
func (s Stage) IsOutside() bool { return s.Support != nil && !s.Support.Has(s.Kubernetes) }

// What a PlanStep moves, if not an operator.
const (
	MovesKubernetes = "kubernetes"
	MovesKubelets   = "kubelets"
)

// PlanStep is one upgrade of one thing.
type PlanStep struct {
	Moves string `json:"moves"` // kubernetes, kubelets or the name of an operator
	From  string `json:"from"`
	To    string `json:"to"`

	// Before is the release of Kubernetes that must wait for the step. It is 0 for a step of Kubernetes, and after the last.
	Before Release `json:"before,omitempty"`

	Tasks      []Task      `json:"tasks,omitempty"`
	Edits      []PlanEdit  `json:"edits,omitempty"`
	LostValues []LostValue `json:"lostValues,omitempty"`
}

// Task is something to do by hand before a step.
type Task struct {
	Text   string `json:"text"`
	Source string `json:"source,omitempty"` // the address of the project's guide
}

// When an edit is rolled out, as seen from its step.
const (
	Before = "before" // the step breaks the old form, and the new one works already
	With   = "with"   // the step breaks the old form and brings the new one
	After  = "after"  // the step brings the new form, and the old one is only deprecated
)

// PlanEdit is one change to some objects of a kind.
type PlanEdit struct {
	When    string `json:"when"` // before, with or after
	Kind    string `json:"kind"`
	Change  string `json:"change,omitempty"` // the first change of the fix; empty if there is no fix
	ByHand  bool   `json:"byHand"`
	Objects []int  `json:"objects"` // their indexes in Upgrade.Objects
}

// LostValue is a value that is set for a chart, and that the chart of the step's new release no longer reads.
type LostValue struct {
	Chart string `json:"chart"`
	Path  Path   `json:"path"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// Gap is a part of a plan in which an operator is outside what its project states, since no order avoids that.
type Gap struct {
	Operator   string   `json:"operator"`
	Kubernetes Releases `json:"kubernetes"`
	Message    string   `json:"message"`
}
