package report_test

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/report"
)

var (
	remote = finding.Unseen{
		File: "a.yaml", Line: 3, What: "Helm release", Name: "web", Reason: "its chart is remote", Flag: "--fetch-remote",
	}
	plugin = finding.Unseen{File: "b.yaml", Line: 1, What: "kustomization", Reason: "it needs the plugin <b>\x1b"}
)

func TestWhatIsUnseenTakesOneLine(t *testing.T) {
	for want, unseen := range map[string][]finding.Unseen{
		"": nil,
		"1 kustomization was not rendered; --verbose says why.\n":                                                               {plugin},
		"69 Helm releases were not rendered. Run kubelore fetch to render them.\n":                                              slices.Repeat([]finding.Unseen{remote}, 69),
		"2 Helm releases and 1 kustomization were not rendered. Run kubelore fetch to render 2 of them; --verbose lists all.\n": {remote, plugin, remote},
	} {
		var got strings.Builder
		if err := report.UnseenText(&got, &finding.Result{Unseen: unseen}); err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", &got, err, want)
		}
	}
}

func TestReportsSayWhatIsUnseen(t *testing.T) {
	const line = "1 Helm release and 1 kustomization were not rendered"
	result := finding.Result{Unseen: []finding.Unseen{remote, plugin}}
	for format, want := range map[string]string{
		"txt": "a.yaml:3: not rendered: Helm release web: its chart is remote (needs --fetch-remote)\n",
		"xml": `<skipped message="not rendered: its chart is remote`, "md": line, "sarif": line, "github": line,
	} {
		if got := string(renderCheck(t, format, &result)); !strings.Contains(got, want) || strings.Contains(got, "\x1b") {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}

	u, all := &finding.Upgrade{From: 33, To: 34, Ready: true, Result: result}, report.Options{All: true}
	var text, markdown, page bytes.Buffer
	err := cmp.Or(report.UpgradeText(&text, u, all), report.UpgradeMarkdown(&markdown, u, all), report.UpgradeHTML(&page, u))
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{text.String(), markdown.String(), page.String()} {
		for _, want := range []string{"Ready as far as was read: ", line, "Helm release web"} {
			if !strings.Contains(got, want) || strings.Contains(got, "Ready for") {
				t.Errorf("an upgrade lacks %q:\n%s", want, got)
			}
		}
	}
}
