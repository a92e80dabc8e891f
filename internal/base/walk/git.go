package walk

import (
	"os"
	"slices"
	"strings"
)

// HookVariables are those by which git tells a hook of its repository. They make any git that the hook runs use that
// repository, with whatever directory it runs in for the top of the work tree.
func HookVariables() []string {
	return []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}
}

// GitEnvironment is the environment for a git that is to work on the checkout around a directory.
// Outside any checkout the variables stay, since only they can name the repository.
func GitEnvironment(dir string) []string {
	if Checkout(RealPath(dir)) == "" {
		return os.Environ()
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(HookVariables(), name)
	})
}
