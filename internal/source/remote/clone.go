package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kubelore/kubelore/internal/base/safefile"
)

// clone is a temporary bare repository into which the git program fetches.
type clone struct {
	dir, address string
	environment  []string
	wanted       string // the ref or the commit that has yet to be fetched
}

func (s *Store) newClone(ctx context.Context, address string) (*clone, error) {
	address, err := s.gitAddress(address)
	if err != nil {
		return nil, err
	}
	dir, err := safefile.Scratch("clone")
	if err != nil {
		return nil, err
	}
	c := &clone{dir: dir, address: address, environment: s.gitEnvironment(dir)}
	if _, err := c.run(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		safefile.Remove(dir)
		return nil, err
	}
	return c, nil
}

// gitAddress applies the mirrors, and what an untrusted store allows.
func (s *Store) gitAddress(address string) (string, error) {
	at := s.locate(address)
	if at.path != "" {
		stem := strings.TrimSuffix(at.path, ".git")
		for _, dir := range []string{at.path, stem, stem + ".git"} {
			if _, err := os.Stat(dir); err == nil {
				return filepath.Abs(dir)
			}
		}
		return "", fmt.Errorf("the mirror has no repository %s", at.path)
	}
	if !s.Untrusted {
		return at.address, nil
	}
	parsed, err := url.Parse(at.address)
	// Git and Go might disagree on the host of an unusual address, so git gets the address as Go spells it.
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return "", errors.New("--untrusted allows only repositories over HTTPS or HTTP, since SSH would use your keys")
	}
	parsed.User = nil
	return parsed.String(), s.admit(parsed)
}

// gitEnvironment keeps git from asking questions, and from working on the repository of a hook that runs us.
// For an untrusted store git gets no configuration and no home, where credentials might lie, and follows no redirect.
func (s *Store) gitEnvironment(emptyDir string) []string {
	ofHooks := []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_QUARANTINE_PATH"}
	harmless := []string{"GIT_EXEC_PATH", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH"}
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		mayLeadToCredentials := strings.HasPrefix(name, "GIT_") && !slices.Contains(harmless, name) || name == "SSH_ASKPASS" || name == "NETRC"
		return slices.Contains(ofHooks, name) || s.Untrusted && mayLeadToCredentials
	})
	environment = append(environment, "GIT_TERMINAL_PROMPT=0", "LC_ALL=C", "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file")
	if s.Untrusted {
		environment = append(environment, "HOME="+emptyDir, "USERPROFILE="+emptyDir, "XDG_CONFIG_HOME="+emptyDir, "GIT_CONFIG_NOSYSTEM=1",
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=http.followRedirects", "GIT_CONFIG_VALUE_0=false")
	}
	return environment
}

// run runs git, and tries again if the connection broke or the server was out of order.
func (c *clone) run(ctx context.Context, args ...string) (string, error) {
	for attempt := 1; ; attempt++ {
		cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{"--git-dir=" + c.dir, "-c", "gc.auto=0", "-c", "maintenance.auto=false"}, args)...)
		cmd.Env, cmd.WaitDelay = c.environment, time.Second // An interrupt does not wait for git's helpers.
		output, err := cmd.Output()
		exit, hasExited := errors.AsType[*exec.ExitError](err)
		switch {
		case errors.Is(err, exec.ErrNotFound):
			return "", errors.New("it needs the git program, which is not on PATH")
		case !hasExited:
			return string(output), err
		case attempt == mostAttempts || ctx.Err() != nil || !mayPass(string(exit.Stderr)):
			return "", cmp.Or(context.Cause(ctx), gitError(string(exit.Stderr)))
		}
		time.Sleep(firstPause << (attempt - 1))
	}
}

func mayPass(stderr string) bool {
	signs := []string{"returned error: 5", "returned error: 429", "Connection reset", "early EOF", "RPC failed"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(stderr, sign) })
}

// gitError is the first line of what git printed that gives a cause.
func gitError(stderr string) error {
	for line := range strings.Lines(stderr) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(strings.ToLower(line), "warning: ") {
			return errors.New("git: " + strings.TrimPrefix(line, "fatal: "))
		}
	}
	return errors.New("git failed, and did not say why")
}

// fetch watches the size of the clone, since git has no limit of its own.
func (c *clone) fetch(ctx context.Context, args ...string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			if _, size, _ := survey(c.dir); size > mostTreeBytes { // Files come and go while git works.
				cancel(errTreeTooLarge)
			}
		}
	}()
	_, err := c.run(ctx, append([]string{"fetch", "--quiet", "--no-tags", "--recurse-submodules=no"}, args...)...)
	return err
}
