package report

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
)

// annotation is a remark at a place in a file, as SARIF, GitHub and GitLab take it.
type annotation struct {
	rule                string
	severity            finding.Severity
	message             string
	file                string // "" for none
	line, column, width int    // 0 for none
	suppressed          string // the reason, if the configuration accepts it

	// What it is about, in words that survive moved lines: in the run, and within its file.
	identity, subject string
}

// level is the severity to show. GitHub knows nothing of suppressions.
func (a *annotation) level() finding.Severity {
	if a.suppressed != "" {
		return finding.Note
	}
	return a.severity
}

// inRepository names the files as a code host does, which otherwise shows nothing on their lines.
func inRepository(annotations []annotation) []annotation {
	var names files.HostNames
	for i, a := range annotations {
		if a.file != "" {
			annotations[i].file = slashed(names.FromTop(a.file))
		}
	}
	return annotations
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
