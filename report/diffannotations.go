package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
)

// DiffSARIF writes what is breaking or needs review as SARIF 2.1.0, and with opts.All what is compatible too.
func DiffSARIF(w io.Writer, r diff.Result, opts Options) error {
	annotations := diffAnnotations(r, opts)
	for i := range annotations {
		// GitHub refuses a result with no location, and a change between releases is in no file.
		annotations[i].file = cmp.Or(annotations[i].file, r.New)
	}
	return writeSARIF(w, diffRules(), annotations)
}

func diffRules() []finding.Rule {
	return []finding.Rule{
		{
			ID: "breaking-change", Severity: finding.Error,
			Summary: "Something that was accepted is refused or pruned, or clients lose something",
			Help: "Objects or clients that work with the old schema fail with the new one. Undo the change, make it " +
				"in a new API version, or list it under diff.accept in .kubelore.yaml.",
		},
		{
			ID: "review-change", Severity: finding.Warning,
			Summary: "The schemas cannot decide whether this change breaks anyone",
			Help: "No object was found that the change breaks, and none is ruled out. Try yours with --manifests, " +
				"and list the change under diff.accept in .kubelore.yaml if it is safe.",
		},
		{
			ID: "compatible-change", Severity: finding.Note, Summary: "Everything that was accepted still is",
			Help: "The change breaks nothing, and is listed because of --all.",
		},
		{
			ID: "broken-manifest", Severity: finding.Error, Summary: "The new schema refuses or prunes this object",
			Help: "The old schema takes this object whole, and the new one does not. Change the object or the schema.",
		},
		{
			ID: "stale-accept", Severity: finding.Warning, Summary: "An accepted break matches no change",
			Help: "This entry of diff.accept matches nothing, and could hide a later break. Remove it.",
		},
		{
			ID: "crd-limit", Severity: finding.Warning, Summary: "The CRD needs a newer Kubernetes, or is near a limit",
			Help: "Nothing breaks yet. Name the releases that must install it with -k, and bound the lists and strings that rules read.",
		},
	}
}

// DiffGitHub writes the same as annotations for GitHub Actions, and then a line that sums up.
func DiffGitHub(w io.Writer, r diff.Result, opts Options) error {
	if err := writeGitHub(w, diffAnnotations(r, opts)); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "kubelore diff: %s.\n", diffSummary(r))
	return err
}

func diffAnnotations(r diff.Result, opts Options) []annotation {
	var out []annotation
	severities := map[diff.Impact]finding.Severity{diff.Breaking: finding.Error, diff.Review: finding.Warning}
	ended := endedVersions(r)
	for _, v := range r.Changes {
		if (v.Impact == diff.Compatible || v.Unserved && ended[versionOf(v)]) && !opts.All {
			continue
		}
		identity := strings.TrimSpace(v.APIVersion+" "+v.Kind+" "+v.Path) + ": " + v.Message
		message := strings.TrimSpace(identity + "\n" + explanation(v))
		if v.Witness != nil && !opts.NoWitnesses {
			message += "\nThis was accepted; now " + v.Outcome + "\n" + strings.TrimSuffix(witnessYAML(v, false), "\n")
		}
		out = append(out, annotation{
			rule: string(v.Impact) + "-change", severity: cmp.Or(severities[v.Impact], finding.Note), message: message,
			file: v.File, line: v.Line, identity: identity, suppressed: v.Accepted,
		})
	}
	for _, w := range r.Warnings {
		out = append(out, annotation{
			rule: "crd-limit", severity: finding.Warning, message: warningSubject(w) + ": " + w.Message,
			file: w.File, line: w.Line, identity: warningSubject(w) + " " + w.About,
		})
	}
	for _, c := range cmp.Or(r.Manifests, &diff.Trial{}).Casualties {
		a := annotation{
			rule: "broken-manifest", severity: finding.Error, file: c.File,
			line: c.Line, identity: c.File + " " + c.Kind + " " + c.Name, subject: c.Kind + " " + c.Name,
			message: casualtyName(c) + " breaks:\n" + strings.Join(c.Problems, "\n"),
		}
		if c.Accepted {
			a.suppressed = "every change that breaks it is accepted"
		}
		out = append(out, a)
	}
	for _, s := range r.Stale {
		out = append(out, annotation{
			rule: "stale-accept", severity: finding.Warning, message: staleMessage(s),
			file: s.File, line: s.Line, identity: s.Subject,
		})
	}
	return inRepository(out)
}
