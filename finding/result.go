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

	// Both are nil for an unchecked object.
	Accepted  *Releases `json:"accepted,omitempty"`  // of all known releases, those whose server would take it
	Supported *Releases `json:"supported,omitempty"` // those that would also keep every field
}

// Skip is a document, a file or a directory that was passed over, and why.
type Skip struct {
	File   string `json:"file"`
	Line   int    `json:"line"` // 0 for a whole file or directory
	Reason string `json:"reason"`
	Kind   string `json:"kind,omitempty"` // of an object that was skipped on request
}

// Summary counts what a run met.
type Summary struct {
	Files     int `json:"files"`
	Objects   int `json:"objects"`
	Valid     int `json:"valid"`
	Invalid   int `json:"invalid"`
	Unchecked int `json:"unchecked"`
	Skipped   int `json:"skipped"`

	Baselined int `json:"baselined,omitempty"` // findings left out because a baseline has them
}

// Result is the outcome of one run, in the order of its input.
type Result struct {
	Targets   Releases  `json:"targets"`
	Supported Releases  `json:"supported"` // the releases that support every checked object
	Objects   []Object  `json:"objects"`
	Findings  []Finding `json:"findings"`
	Skipped   []Skip    `json:"skipped"`
	Summary   Summary   `json:"summary"`
}
