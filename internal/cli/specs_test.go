package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
)

func TestPulledWordingIsUsed(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `{"swagger": "2.0", "definitions": {"io.k8s.api.batch.v1.JobSpec": {"properties": {"backoffLimit": {"description": "Words of %s."}}}}}`,
			strings.TrimPrefix(r.URL.Path, "/"))
	}))
	defer mirror.Close()
	cache := t.TempDir()
	t.Setenv("KUBELORE_CACHE_DIR", cache)
	t.Setenv("KUBELORE_SPECS_MIRROR", mirror.URL+"/{release}")
	expect := func(status int, command, pattern string) {
		t.Helper()
		var out strings.Builder
		if got := cli.Run(t.Context(), strings.Fields(command), nil, &out, &out); got != status || !regexp.MustCompile(pattern).MatchString(out.String()) {
			t.Errorf("%s: status %d, want %d and %s in\n%s", command, got, status, pattern, &out)
		}
	}
	expect(0, "specs list", `1\.34 .* measured +no`)
	expect(0, "specs pull 1.33-1.34", `\[2/2\] 1\.34: downloading`)
	expect(0, "specs pull 1.34 -o json", `(?s)already pulled.*"pulled": true`)
	expect(0, "explain job.spec.backoffLimit -k 1.33", `Words of 1\.33\.`)
	expect(0, "history job.spec.backoffLimit", `Words of \[-1\.33\.-\]\{\+1\.34\.\+\}`)
	expect(0, "diff 1.33 1.34 --kind job --all", `Words of \[-1\.33\.-\]`)
	expect(2, "specs pull 1.99", `1\.10-`)
	if err := os.WriteFile(filepath.Join(cache, "specs-v1", "v1.33.json.gz"), []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect(2, "explain job -k 1.33", `v1\.33\.json\.gz: .*specs pull --force 1\.33`)
	expect(0, "specs pull --force 1.33", `1\.33 .* yes`)
}
