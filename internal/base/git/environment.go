package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// hookVariables are those by which git tells a hook of its repository. They make any git that the hook runs use that
// repository, with whatever directory it runs in for the top of the work tree.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}

// Environment is the environment for a git that is to work on the checkout around a directory.
// Outside any checkout the variables of a hook stay, since only they can name the repository.
func Environment(dir string) []string {
	if !isInCheckout(dir) {
		return os.Environ()
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(hookVariables, name)
	})
}

func isInCheckout(dir string) bool {
	dir, _ = filepath.Abs(dir) // Without a working directory, no checkout is found.
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return true
		}
	}
	return false
}
