package report

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// annotation is a remark at a place in a file, as SARIF and GitHub both take it.
type annotation struct {
	rule         string
	severity     finding.Severity
	message      string
	file         string // "" for none
	line, column int    // 0 for none
	identity     string // what it is about, in words that survive moved lines
	suppressed   string // the reason, if the configuration accepts it
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID      string     `json:"id"`
	Summary sarifText  `json:"shortDescription"`
	Help    *sarifText `json:"help,omitempty"`
	Default struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifRegion struct {
	Line   int `json:"startLine"`
	Column int `json:"startColumn,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region *sarifRegion `json:"region,omitempty"`
	} `json:"physicalLocation"`
}

type sarifSuppression struct {
	Kind          string `json:"kind"`
	Justification string `json:"justification"`
}

type sarifResult struct {
	Rule         string             `json:"ruleId"`
	Level        string             `json:"level"`
	Message      sarifText          `json:"message"`
	Locations    []sarifLocation    `json:"locations,omitempty"`
	Fingerprints map[string]string  `json:"partialFingerprints"`
	Suppressions []sarifSuppression `json:"suppressions,omitempty"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

// writeSARIF writes a SARIF 2.1.0 log of one run.
func writeSARIF(w io.Writer, rules []finding.Rule, annotations []annotation) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver.Name, run.Tool.Driver.Rules = "kubelore", []sarifRule{}
	for _, r := range rules {
		rule := sarifRule{ID: r.ID, Summary: sarifText{r.Summary}}
		rule.Default.Level = r.Severity.String()
		if r.Help != "" {
			rule.Help = &sarifText{r.Help}
		}
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
	}
	// In SARIF's plain text, [words](target) is a link.
	noLinks := strings.NewReplacer("](", `\](`)
	for _, a := range annotations {
		sum := sha256.Sum256([]byte(a.rule + "\x00" + a.identity))
		result := sarifResult{
			Rule: a.rule, Level: a.severity.String(), Message: sarifText{noLinks.Replace(a.message)},
			Fingerprints: map[string]string{"kubelore/v1": hex.EncodeToString(sum[:16])},
		}
		if a.file != "" {
			var location sarifLocation
			location.Physical.Artifact.URI = fileURI(a.file)
			if a.line > 0 {
				location.Physical.Region = &sarifRegion{a.line, a.column}
			}
			result.Locations = []sarifLocation{location}
		}
		if a.suppressed != "" {
			result.Suppressions = []sarifSuppression{{"external", a.suppressed}}
		}
		run.Results = append(run.Results, result)
	}
	return encodeJSON(w, struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func fileURI(file string) string {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return address.String()
}
