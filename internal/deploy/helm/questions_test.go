package helm

import (
	"fmt"
	"testing"

	"github.com/kubelore/kubelore/finding"
)

func TestReleasesThatAnswerAlikeAreRenderedOnce(t *testing.T) {
	targets, _ := finding.ParseReleases("1.20-1.24")
	apis := func(r finding.Release) []string {
		if r >= 21 {
			return []string{"policy/v1"}
		}
		return nil
	}
	const each = "[1.20 1.21 1.22 1.23 1.24]"
	for text, want := range map[string]string{
		"allowedCapabilities: [] # Capabilities of the Pod":                         "[1.20-1.24]",
		`{{ if .Capabilities.APIVersions.Has "policy/v1" }}`:                        "[1.20 1.21-1.24]",
		`{{ if semverCompare ">=1.22-0" $.Capabilities.KubeVersion.GitVersion }}`:   "[1.20-1.21 1.22-1.24]",
		`{{ if .Capabilities.KubeVersion.Version | semverCompare "<1.22.3" }}`:      "[1.20-1.21 1.22 1.23-1.24]",
		`{{ if semverCompare "<=1.22" .Capabilities.KubeVersion.Version }}`:         "[1.20-1.21 1.22 1.23-1.24]",
		`{{ if semverCompare "~1.21 || >1.23" .Capabilities.KubeVersion.Version }}`: each,
		`{{ .Capabilities.KubeVersion.Minor }}`:                                     each,
		`{{ .Capabilities.APIVersions.Has (printf "%s/v1" .Values.group) }}`:        each,
		`{{ index . "Capabilities" }}`:                                              each,
	} {
		var q questions
		q.read([]byte(text))
		if got := fmt.Sprint(q.alike(Options{Targets: targets, APIs: apis})); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
