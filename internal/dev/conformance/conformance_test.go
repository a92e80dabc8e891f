package conformance_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/openapi"
)

func fixtures(t *testing.T, pattern string) (records []conformance.Record) {
	t.Helper()
	paths, err := filepath.Glob(testenv.Data(t, "conformance", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures match %s: %v", pattern, err)
	}
	for _, path := range paths {
		objects, err := conformance.Objects(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, object := range objects {
			records = append(records, conformance.Record{
				Edit: conformance.FixtureName(path, i), Object: object, Verdicts: map[finding.Release]conformance.Answer{},
			})
		}
	}
	return records
}

// agree fails on any difference but those in known.txt. A drop that check reports and the server
// does not show is let be: a dropped false or 0 cannot be told from one that is merely not printed.
func agree(t *testing.T, records []conformance.Record, crds *openapi.Document) {
	t.Helper()
	score, err := conformance.Compare(t.Context(), records, crds)
	if err != nil {
		t.Fatal(err)
	}
	agreed(t, records, score)
}

func agreed(t *testing.T, records []conformance.Record, score *conformance.Score) {
	t.Helper()
	known, err := os.ReadFile(testenv.Data(t, "conformance", "known.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range score.Differences {
		if d.What != "false drop" && !strings.Contains(string(known), "\n"+d.Edit+"\t"+d.What+"\t") {
			t.Error(d)
		}
	}
	if total := score.Total().Verdicts + score.Custom.Verdicts; total < len(records)*9/10 {
		t.Errorf("only %d verdicts for %d objects", total, len(records))
	}
}

// TestKeptVerdicts needs no server: verdicts.tsv has the answers of all that were measured.
func TestKeptVerdicts(t *testing.T) {
	agree(t, withKept(t, slices.Concat(fixtures(t, "valid/*.yaml"), fixtures(t, "edge/*.yaml")), "."), nil)
}

func TestKeptVerdictsOnAlphaKinds(t *testing.T) {
	records := withKept(t, fixtures(t, "alpha/*.yaml"), "alpha")
	score, err := conformance.CompareAlpha(t.Context(), records)
	if err != nil {
		t.Fatal(err)
	}
	agreed(t, records, score)
}

func keptVerdicts(t *testing.T, folder string) map[string]map[finding.Release]conformance.Answer {
	t.Helper()
	table, err := os.ReadFile(testenv.Data(t, "conformance", folder, "verdicts.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	verdicts, err := conformance.ReadTable(string(table))
	if err != nil {
		t.Fatal(err)
	}
	return verdicts
}

// withKept gives records the verdicts that a folder keeps.
func withKept(t *testing.T, records []conformance.Record, folder string) []conformance.Record {
	t.Helper()
	verdicts := keptVerdicts(t, folder)
	for i := range records {
		records[i].Verdicts = verdicts[records[i].Edit]
		if records[i].Verdicts == nil {
			t.Errorf("%s has no verdicts; CONTRIBUTING.md says how to record them", records[i].Edit)
		}
	}
	return records
}

// servers is those in $KUBELORE_TEST_SERVERS, or else whichever one is installed.
func servers() []finding.Release {
	var releases []finding.Release
	entries, _ := os.ReadDir(os.Getenv("KUBELORE_TEST_SERVERS")) // The variable is optional.
	for _, entry := range entries {
		if r, err := finding.ParseRelease(entry.Name()); err == nil {
			releases = append(releases, r)
		}
	}
	if len(releases) == 0 {
		return []finding.Release{0}
	}
	return releases
}

func TestRealServers(t *testing.T) {
	for _, release := range servers() {
		t.Run(strings.Replace(release.String(), "1.0", "installed", 1), func(t *testing.T) {
			asker, err := conformance.NewAsker(t.Context(), testenv.Server(t, release), nil)
			if err != nil {
				t.Fatal(err)
			}
			records := slices.Concat(fixtures(t, "valid/*.yaml"), fixtures(t, "edge/*.yaml"))
			if err := asker.AskAll(t.Context(), records); err != nil {
				t.Fatal(err)
			}
			agree(t, records, nil)
		})
	}
}

func TestCustomResourcesOnARealServer(t *testing.T) {
	server := testenv.Server(t, slices.Max(servers()))
	if server.Release < 25 {
		testenv.Missing(t, "needs a kube-apiserver of 1.25 or later for CEL, not %s", server.Release)
	}
	objects := fixtures(t, "custom/*.yaml")
	crd, seeds := objects[0].Object, []json.RawMessage{objects[1].Object}
	crds, err := openapi.Parse("the fixture", crd)
	if err != nil {
		t.Fatal(err)
	}
	response, err := server.Do(t.Context(), http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
	if err != nil || response.Status != http.StatusCreated {
		t.Fatalf("installing the CRD: %v %s", err, response.Body)
	}
	for try := 0; response.Status != http.StatusOK; try++ {
		time.Sleep(100 * time.Millisecond)
		if response, err = server.Do(t.Context(), http.MethodGet, "/apis/example.com/v1/pools", nil); err != nil || try > 600 {
			t.Fatalf("the CRD was not established: %v %s", err, response.Body)
		}
	}
	mutator, err := conformance.NewMutator(1, seeds, crds)
	if err != nil {
		t.Fatal(err)
	}
	records := objects[1:]
	for range 400 {
		records = append(records, mutator.Next())
	}
	asker, err := conformance.NewAsker(t.Context(), server, crds)
	if err == nil {
		err = asker.AskAll(t.Context(), records)
	}
	if err != nil {
		t.Fatal(err)
	}
	agree(t, records, crds)
}

func TestRecordedVerdicts(t *testing.T) {
	shared := testenv.Shared(t)
	manifests, err := conformance.CompareRecorded(t.Context(), shared, "real")
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range manifests.Differences {
		t.Error(d)
	}
	mutants, err := conformance.CompareRecorded(t.Context(), shared, "mutants")
	if err != nil {
		t.Fatal(err)
	}
	if len(manifests.BuiltIn) != 14 || len(mutants.BuiltIn) != 4 {
		t.Errorf("scored %d and %d releases, want 14 and 4", len(manifests.BuiltIn), len(mutants.BuiltIn))
	}
	for release, tally := range mutants.BuiltIn {
		if tally.Agreement() < 0.995 || tally.FalseAlarmRate() > 0.001 || tally.MissedDrops > 0 {
			t.Errorf("mutants on %s: %+v", release, *tally)
		}
	}
	if mutants.Custom.Verdicts == 0 || mutants.Custom.Agreement() < 0.999 {
		t.Errorf("custom mutants: %+v", mutants.Custom)
	}
}
