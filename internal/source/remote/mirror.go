package remote

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/files"
)

// location is where something is really got from: an address, or a path in a mirror's directory.
type location struct{ address, path string }

// locate applies the mirror with the longest start.
func (s *Store) locate(address string) location {
	var best Mirror
	rest := ""
	for _, m := range s.Mirrors {
		if after, matches := m.cut(address); matches && len(m.From) > len(best.From) {
			best, rest = m, after
		}
	}
	switch dir, isDir := best.directory(); {
	case best.From == "":
		return location{address: address}
	case isDir:
		rest, _, _ = strings.Cut(rest, "?")
		if unescaped, err := url.PathUnescape(rest); err == nil {
			rest = unescaped
		}
		return location{path: files.Under(dir, strings.TrimPrefix(rest, ".git"))}
	case rest == "" || rest == ".git" || rest[0] == '?' || strings.HasSuffix(best.To, ":") || strings.HasSuffix(best.To, "://"):
		return location{address: best.To + rest}
	}
	return location{address: strings.TrimSuffix(best.To, "/") + "/" + strings.TrimPrefix(rest, "/")}
}

// cut matches whole parts of an address only, so that a mirror of example.com does not take example.com.au.
func (m Mirror) cut(address string) (rest string, matches bool) {
	if address+"/" == m.From {
		return "", true
	}
	rest, matches = strings.CutPrefix(address, m.From)
	endsPart := strings.HasSuffix(m.From, "/") || strings.HasSuffix(m.From, ":")
	return rest, matches && (endsPart || rest == "" || rest == ".git" || rest[0] == '/' || rest[0] == '?')
}

func (m Mirror) directory() (dir string, isDir bool) {
	if dir, isFileURL := strings.CutPrefix(m.To, "file://"); isFileURL {
		return dir, true
	}
	return m.To, !strings.Contains(m.To, "://") && !isSCPAddress(m.To)
}

// isSCPAddress reports whether git would take an address for user@host:path.
func isSCPAddress(address string) bool {
	host, _, hasColon := strings.Cut(address, ":")
	return hasColon && strings.Contains(host, "@") && !strings.Contains(host, "/")
}

// admit refuses a host that an untrusted store may not contact. An allowed host without a port allows every port.
func (s *Store) admit(target *url.URL) error {
	isAllowed := func(host string) bool {
		return strings.EqualFold(host, target.Host) || strings.EqualFold(host, target.Hostname())
	}
	isMirror := func(m Mirror) bool {
		to, err := url.Parse(m.To)
		return err == nil && to.Host != "" && strings.EqualFold(to.Host, target.Host)
	}
	if !s.Untrusted || slices.ContainsFunc(s.AllowedHosts, isAllowed) || slices.ContainsFunc(s.Mirrors, isMirror) {
		return nil
	}
	return fmt.Errorf("the host %s is not among those that the command line allows with --untrusted", target.Host)
}
