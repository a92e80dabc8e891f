package gather

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/input/helm"
)

// isAnsibleTemplate reports whether a file has placeholders, and lies among the templates of a role.
func isAnsibleTemplate(path string) bool {
	at := strings.LastIndex(filepath.ToSlash(path), "/templates/")
	if at < 0 {
		return false
	}
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(path[:at], name))
		return err == nil
	}
	if !has("tasks") || has(helm.ChartFile) {
		return false
	}
	text, _ := os.ReadFile(path) // If it cannot be read, its check says so.
	return bytes.Contains(text, []byte("{{")) || bytes.Contains(text, []byte("{%"))
}
