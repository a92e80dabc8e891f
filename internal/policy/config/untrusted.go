package config

import (
	"errors"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fence"
)

// Vet refuses a setting of an untrusted file that would leave the repository, or use the network or a cluster.
func (c Config) Vet(s Setting) error {
	within := fence.Around(true, c.File)
	for _, value := range s.Values {
		if s.shape == places {
			_, value, _ = strings.Cut(value, "=")
		}
		switch {
		case s.Flag == "fetch-remote" && value == "true":
			return errors.New("--untrusted does not let the configuration switch on downloads; only the flag can")
		case s.shape != sources && s.shape != file && s.shape != places, isPin(s.Flag, value, value):
		case s.shape == sources && isElsewhere(value):
			return errors.New("--untrusted does not let the configuration name a URL, a cluster or a git revision; only the flag can")
		default:
			if err := within.Admit(value); err != nil {
				return err
			}
		}
	}
	return nil
}

// isElsewhere reports whether a source is no path. Even for a local revision, git may fetch.
func isElsewhere(source string) bool {
	return source == "cluster" || strings.HasPrefix(source, "cluster:") || strings.HasPrefix(source, "git:") ||
		strings.Contains(source, "://")
}
