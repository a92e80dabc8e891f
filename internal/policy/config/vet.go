package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
)

// Vet refuses a setting that would leave the file's repository, or use the network or a cluster, unless the file is trusted.
func (c Config) Vet(s Setting, trust files.Trust) error {
	if trust == files.Trusted {
		return nil
	}
	refuse := func(what string) error {
		return fmt.Errorf("the configuration %s, %s; --%s on the command line works too", what, trust.Refusal(), s.Flag)
	}
	for _, value := range s.Values {
		if s.shape == places || s.shape == mirrors {
			_, value, _ = strings.Cut(value, "=")
		}
		switch {
		case s.Flag == "fetch-remote" && value == "true":
			return refuse("switches on downloads")
		case s.shape == mirrors && isAddress(value) && trust == files.Untrusted:
			return refuse("names a mirror on the network")
		case s.shape == mirrors && isAddress(value), s.Flag == "schema-location" && strings.HasPrefix(value, "http") && isAddress(value):
			// Nothing is asked of these unless the command line switches downloads on.
		case !slices.Contains([]shape{sources, file, places, mirrors}, s.shape), isPin(s.Flag, value, value):
		case s.shape == sources && (value == "-" || s.Flag == "schema-location" && value == "default"):
		case s.Flag == "crds" && trust == files.Default && c.isOwnRevision(value):
		case s.shape == sources && isElsewhere(value):
			return refuse("names a URL, a cluster or a git source")
		default:
			if err := files.Repositories(trust, c.File).Admit(value); err != nil {
				return err
			}
		}
	}
	return nil
}

// isOwnRevision reports whether a source is git:REF:PATH of the file's own checkout. Git is run in the working directory.
func (c Config) isOwnRevision(source string) bool {
	isLocal := strings.HasPrefix(source, "git:") && !strings.Contains(source, "#") && !strings.Contains(source, "://")
	return isLocal && files.RepositoryOf(c.File) == files.RepositoryOf(".")
}

// isElsewhere reports whether a source is no path.
func isElsewhere(source string) bool {
	return source == "cluster" || strings.HasPrefix(source, "cluster:") || strings.HasPrefix(source, "git:") ||
		strings.Contains(source, "://")
}
