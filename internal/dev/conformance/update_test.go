package conformance_test

import (
	"os"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func edgeUpdates(t *testing.T) []conformance.Update {
	t.Helper()
	updates, err := conformance.EdgeUpdates(testenv.Data(t, "conformance", "updates", "edges.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return updates
}

// agreeOnUpdates fails on any difference but those in known.txt.
func agreeOnUpdates(t *testing.T, updates []conformance.Update, leastVerdicts int) {
	t.Helper()
	known, err := os.ReadFile(testenv.Data(t, "conformance", "known.txt"))
	if err != nil {
		t.Fatal(err)
	}
	_, crds, err := conformance.UpdateCRD(testenv.Data(t, "conformance", "updates"))
	if err != nil {
		t.Fatal(err)
	}
	score, err := conformance.CompareUpdates(t.Context(), updates, crds)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range score.Differences {
		if !strings.Contains(string(known), "\n"+d.Edit+"\t"+d.What+"\t") {
			t.Error(d)
		}
	}
	if total := score.Total(); total.Verdicts < leastVerdicts || total.Refused < leastVerdicts/5 {
		t.Errorf("only %d verdicts, and %d refusals", total.Verdicts, total.Refused)
	}
}

func TestKeptVerdictsOnUpdates(t *testing.T) {
	table, err := os.ReadFile(testenv.Data(t, "conformance", "updates", "verdicts.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	updates := edgeUpdates(t)
	if err := conformance.FillFromTable(updates, string(table)); err != nil {
		t.Fatal(err)
	}
	agreeOnUpdates(t, updates, 6*len(updates))
}

func TestUpdatesOnARealServer(t *testing.T) {
	server := testenv.Server(t, 0, conformance.UpdateFlags...)
	asker, err := conformance.NewUpdateAsker(t.Context(), server, testenv.Data(t, "conformance", "updates"))
	if err != nil {
		t.Fatal(err)
	}
	updates := edgeUpdates(t)
	if err := asker.AskUpdates(t.Context(), updates); err != nil {
		t.Fatal(err)
	}
	agreeOnUpdates(t, updates, len(updates))
	agreeOnUpdates(t, conformance.AgainstStored(updates), len(updates))
}

func TestRecordedUpdates(t *testing.T) {
	updates, err := conformance.ReadLines[conformance.Update](testenv.Shared(t, "verdicts", "updates.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	agreeOnUpdates(t, updates, 3334)
}
