package finding

import "fmt"

// Basis is what a project means by the releases of Kubernetes that it states.
type Basis string

// The bases.
const (
	Required  Basis = "required"  // the operator needs them
	Supported Basis = "supported" // the project supports only them
	Tested    Basis = "tested"    // the project tests them
)

// Support is the releases of Kubernetes that a project states for some releases of its operator.
type Support struct {
	Releases string  `json:"releases"` // of the operator, like 1.17..1.18
	Oldest   Release `json:"oldest"`
	Newest   Release `json:"newest,omitempty"` // 0 if the project states no end
	Basis    Basis   `json:"basis"`
	Source   string  `json:"source"` // the address of the page that says so
}

// Has reports whether a release of Kubernetes is in the range.
func (s Support) Has(r Release) bool { return s.Oldest <= r && (s.Newest == 0 || r <= s.Newest) }

// Forbids reports whether a release of Kubernetes is below a minimum that the operator requires.
func (s Support) Forbids(r Release) bool { return s.Basis == Required && r < s.Oldest }

// Kubernetes spells the range, like 1.29-1.33 or 1.25 or later.
func (s Support) Kubernetes() string {
	if s.Newest == 0 {
		return s.Oldest.String() + " or later"
	}
	return Span(s.Oldest, s.Newest).String()
}

// String is a sentence without its subject, like "is tested on Kubernetes 1.29-1.33".
func (s Support) String() string {
	verb := map[Basis]string{Required: "needs", Supported: "is supported on", Tested: "is tested on"}[s.Basis]
	return fmt.Sprintf("%s Kubernetes %s", verb, s.Kubernetes())
}
