package object

import (
	"slices"
	"strings"
)

// IsEnvironmentsDirectory reports whether a directory of some name has one directory for each environment.
func IsEnvironmentsDirectory(name string) bool {
	return slices.Contains([]string{"clusters", "environments", "envs", "overlays"}, strings.ToLower(name))
}

// EnvironmentIn is the first directory of a slash-separated path that is named as an environment is, or "".
func EnvironmentIn(dir string) string {
	elements := strings.Split(dir, "/")
	for i, name := range elements {
		isShared := slices.Contains([]string{"base", "common", "shared", "all"}, strings.ToLower(name))
		isStage := slices.Contains([]string{"dev", "development", "qa", "stage", "staging", "prod", "production"}, strings.ToLower(name))
		if isStage || i > 0 && !isShared && IsEnvironmentsDirectory(elements[i-1]) {
			return name
		}
	}
	return ""
}
