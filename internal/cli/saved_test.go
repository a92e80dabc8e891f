package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// TestHoweverItIsSaved saves a manifest, a CRD, the configuration and the baseline alike, under names that are not ASCII.
func TestHoweverItIsSaved(t *testing.T) {
	crd, err := os.ReadFile(testenv.Root(t, "examples", "crds", "v1.0.0", "backups.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"déploiement 日本.yaml": "apiVersion: example.com/v1\nkind: Backup\nmetadata:\n  name: a\n  annotations: {owner: Zoë}\ngröße: 1\ncolour: red\n",
		"définition.yaml":     string(crd),
		".kubelore.yaml":      "version: 1\ntargets: \"1.30\"\ncrds: [définition.yaml]\nbaseline: déjà.json\nseverity:\n  unknown-field: warning\nignore:\n- {file: \"*日本.yaml\", path: .spec}\n",
		"déjà.json":           `{"version": 1, "known": [{"file": "déploiement 日本.yaml", "kind": "Backup", "name": "a", "rule": "unknown-field", "path": ".colour"}]}` + "\n",
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return text
		}
	}
	for name, save := range map[string]func(string) string{
		"plain":            strings.Clone,
		"BOM":              func(text string) string { return "\uFEFF" + text },
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"trailing spaces":  strings.NewReplacer("\n", "  \n").Replace,
		"no final newline": strings.TrimSpace,
		"JSON with tabs": func(text string) string {
			docs, _ := tree.ParseAll([]byte(text))
			var out bytes.Buffer
			_ = json.Indent(&out, docs[0].Root.JSON(), "", "\t")
			return out.String()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for file, text := range files {
				if err := os.WriteFile(file, []byte(save(text)), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			var result finding.Result
			if err := json.Unmarshal(output(t, "check . --exclude définition.yaml -o json"), &result); err != nil {
				t.Fatal(err)
			}
			got := []string{result.Targets.String()}
			for _, f := range result.Findings {
				got = append(got, f.File, f.Severity.String(), f.Path.String())
			}
			if diff := cmp.Diff([]string{"1.30", "déploiement 日本.yaml", "warning", ".größe"}, got); diff != "" || result.Summary.Baselined != 1 {
				t.Errorf("%+v (-want +got):\n%s", result.Summary, diff)
			}
		})
	}
}
