package finding

import (
	"fmt"
	"strings"
)

// Fetch is the outcome of filling the cache.
type Fetch struct {
	Downloads []Download `json:"downloads"`
	Unseen    []Unseen   `json:"unseen"` // what a user could supply, and is still missing
}

// Download is one thing that the input needs from elsewhere.
type Download struct {
	Kind     string `json:"kind"` // chart, repository, artifact, file or CRDs
	Address  string `json:"address"`
	Version  string `json:"version,omitempty"`  // the version, range or revision that was asked for
	Resolved string `json:"resolved,omitempty"` // what that stands for, if it is another text
	Bytes    int64  `json:"bytes"`              // 0 if it was in the cache already
	Error    string `json:"error,omitempty"`

	// Optional says that a check can do without it, as it can without an operator's real CRDs.
	Optional bool `json:"optional,omitempty"`
}

// String is a line of progress, like "chart example.com/web 1.x (1.4.2): downloaded 12 KB".
func (d Download) String() string {
	text := strings.TrimSpace(d.Kind + " " + d.Address + " " + d.Version)
	if d.Resolved != "" {
		text += " (" + d.Resolved + ")"
	}
	switch {
	case d.Error != "" && d.Optional:
		return text + ": not downloaded, so the built-in catalog judges: " + d.Error
	case d.Error != "":
		return text + ": failed: " + d.Error
	case d.Bytes > 0:
		return fmt.Sprintf("%s: downloaded %d KB", text, (d.Bytes+1023)/1024)
	}
	return text + ": in the cache"
}
