package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`

	byFile map[string]*junitSuite
}

type junitSuite struct {
	junitCounts
	Cases []*junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
	Output  string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// CheckJUnit writes a suite for each file and a test for each object, which fails on findings at or above failOn.
func CheckJUnit(w io.Writer, result *finding.Result, failOn finding.Severity) error {
	type objectKey struct {
		file, kind, namespace, name string
		index                       int
	}
	report := junitReport{
		junitCounts: junitCounts{Name: "kubelore " + result.Targets.String()}, byFile: map[string]*junitSuite{},
	}
	cases := map[objectKey]*junitCase{}
	caseOf := func(key objectKey, line int) *junitCase {
		if cases[key] == nil {
			cases[key] = report.add(key.file, objectName(key.kind, key.namespace, key.name), line)
		}
		return cases[key]
	}
	for _, o := range result.Objects {
		c := caseOf(objectKey{o.File, o.Kind, o.Namespace, o.Name, o.Index}, o.Line)
		if o.Status == finding.Unchecked {
			c.Skipped = &junitNote{Message: "not checked"}
		}
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		c := caseOf(objectKey{f.File, f.Kind, f.Namespace, f.Name, f.Index}, f.Line)
		lines := findingLines(f, result.Targets)
		text := fmt.Sprintf("%s:%d:%d: %s: %s [%s]\n",
			harmless.Line(f.File), f.Line, f.Column, f.Severity, oneLine(lines), f.Rule)
		if f.Severity < failOn {
			c.Output += text
			continue
		}
		c.Skipped = nil
		if c.Failure == nil {
			c.Failure = &junitNote{Message: lines[0], Type: f.Rule}
		}
		c.Failure.Text += text
	}
	for _, skip := range result.Skipped {
		report.add(skip.File, skip.Kind, skip.Line).Skipped = &junitNote{Message: harmless.Line(skip.Reason)}
	}
	for _, u := range result.Unseen {
		reason := "not rendered: " + harmless.Line(unseenReason(u))
		report.add(u.File, unseenName(u), u.Line).Skipped = &junitNote{Message: reason}
	}
	for _, suite := range report.Suites {
		for _, c := range suite.Cases {
			suite.count(c)
			report.count(c)
		}
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

// add names a test after its object, or for lack of one after its place.
func (r *junitReport) add(file, name string, line int) *junitCase {
	suite := r.byFile[file]
	if suite == nil {
		suite = &junitSuite{junitCounts: junitCounts{Name: harmless.Line(file)}}
		r.byFile[file], r.Suites = suite, append(r.Suites, suite)
	}
	if name == "" {
		name = fmt.Sprintf("%s:%d", file, max(line, 1))
	}
	c := &junitCase{Name: harmless.Line(name), Class: suite.Name}
	suite.Cases = append(suite.Cases, c)
	return c
}

func (n *junitCounts) count(c *junitCase) {
	n.Tests++
	if c.Failure != nil {
		n.Failures++
	} else if c.Skipped != nil {
		n.Skipped++
	}
}
