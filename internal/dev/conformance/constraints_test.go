package conformance_test

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/source"
)

func TestConstraintsJudgeAsTheRealRulesDo(t *testing.T) {
	crds, err := new(source.Opener).Open(t.Context(), testenv.Shared(t, "crds/gateway-api/v1.6.1"))
	if err != nil {
		t.Fatal(err)
	}
	var examples []json.RawMessage
	err = filepath.WalkDir(testenv.Shared(t, "manifests/gateway-api-1.6"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" {
			return err
		}
		objects, err := conformance.Objects(path)
		examples = append(examples, objects...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	score, err := conformance.CompareConstraints(t.Context(), "gateway-api@1.6.1", crds, examples, 1, 600)
	if err != nil {
		t.Fatal(err)
	}
	if score.Refused < 15 || score.Taken < 100 || score.Missed != nil || score.FalseAlarms != nil {
		t.Errorf("got %+v", score)
	}
}
