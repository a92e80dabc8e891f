package helm

import "strings"

// message is the part of helm's complaint that is the same for every release, on one line.
func (h *runner) message(stderr, version string) string {
	if _, after, ok := strings.Cut(stderr, "Error: "); ok {
		stderr = after
	}
	stderr, _, _ = strings.Cut(stderr, "Use --debug")
	return strings.NewReplacer("Kubernetes v"+version, "this release", h.dir, h.chart).Replace(strings.Join(strings.Fields(stderr), " "))
}
