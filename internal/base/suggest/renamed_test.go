package suggest

import (
	"strings"
	"testing"
)

func TestRenamed(t *testing.T) {
	for _, c := range []struct{ old, candidates, want string }{
		{"replicaCount", "image replicas", "replicas"},
		{"tracing.globalAttributes", "tracing.resourceAttributes tracing.name", "tracing.resourceAttributes"},
		{"ports.web.tls", "ports.web.http ports.web.http.tls ports.admin.http.tls", "ports.web.http.tls"},
		{"ingress.enabled", "metrics.enabled", ""},
		{"podLabels", "web.podLabels worker.podLabels", ""},
		{"debug", "logLevel", ""},
	} {
		names, got := strings.Fields(c.candidates), ""
		var paths [][]string
		for _, name := range names {
			paths = append(paths, strings.Split(name, "."))
		}
		if i := Renamed(strings.Split(c.old, "."), paths); i >= 0 {
			got = names[i]
		}
		if got != c.want {
			t.Errorf("%s among %s: got %q, want %q", c.old, c.candidates, got, c.want)
		}
	}
}
