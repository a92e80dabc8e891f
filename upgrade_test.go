package kubelore_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore"
)

func TestAnOperatorThatIsKeptHasNoObjectConverted(t *testing.T) {
	for _, keep := range []bool{false, true} {
		options := kubelore.UpgradeOptions{Paths: []string{"examples/cluster"}, To: "1.35", Diff: true, KeepOperators: keep}
		u := must(kubelore.Upgrade(t.Context(), options))(t)
		if converts := strings.Contains(u.Patch, "+apiVersion: karpenter.sh/v1\n"); converts == keep || u.Ready {
			t.Errorf("with KeepOperators %t: ready is %t, and the patch is %q", keep, u.Ready, u.Patch)
		}
	}
}
