package cli

import (
	"bytes"
	"strings"
	"testing"
)

// The one error is long gone from memory when the run ends, and must still decide its status.
func TestFindingsThatWereWrittenEarlyStillCount(t *testing.T) {
	const head = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
	input := head + "data: {a: 1}\n" + strings.Repeat(head+"data: {a: null}\n", 12000)
	var stdout, stderr bytes.Buffer
	status := Run(t.Context(), []string{"check"}, strings.NewReader(input), &stdout, &stderr)
	text := stdout.String()
	if warnings := strings.Count(text, "[null-value]"); status != 1 || warnings != 12000 || !strings.HasPrefix(text, "stdin:5:11: error") {
		t.Errorf("exit status %d with %d warnings, starting %.60q; %s", status, warnings, text, &stderr)
	}
}
