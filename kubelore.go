// Package kubelore does what the command does, for Go programs: [Check], [Render], [Fetch], [Upgrade], [Diff], [History], [Changelog], [Explain], [Search] and [Docs].
//
// Each opens paths and SOURCEs as the command does, and returns plain data that package report renders.
// Options stand for the flags of the same names, by which messages call them, and work at their zero value.
// An error means that the run failed: whatever is wrong with a manifest is a finding.
package kubelore

import (
	"fmt"
	"io"
	"os"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/policy/config"
	"github.com/kubelore/kubelore/internal/source"
)

// Env is what a run has of the process around it. The zero value has no standard input, and makes no remarks.
type Env struct {
	Stdin      io.Reader // for the path or SOURCE -
	Notes      io.Writer // is told, a line in each write, what was passed over, retried or left as it was
	Kubeconfig string    // for a cluster, in place of kubectl's own search

	// Trust lets the links and paths in a repository lead outside its checkout. Without it, only what the options name may lie there.
	Trust bool

	// Untrusted says that a stranger may have written the input, and overrides Trust. A path that an option names
	// is then refused too, if a link takes it out of its repository.
	Untrusted bool
}

func (e Env) trust() files.Trust { return files.TrustOf(e.Trust, e.Untrusted) }

func (e Env) opener() *source.Opener {
	return &source.Opener{Stdin: e.Stdin, Notes: e.Notes, Kubeconfig: e.Kubeconfig, Trust: e.trust()}
}

// admit refuses the file or directory of an option if it is untrusted, and a link takes it out of its repository.
func (e Env) admit(flag, path string) error {
	if err := files.Named(e.trust(), path); err != nil {
		return &OptionError{flag, err}
	}
	return nil
}

func (e Env) note(notes ...string) {
	for _, note := range notes {
		if e.Notes != nil {
			_, _ = fmt.Fprintln(e.Notes, "kubelore:", note) // A remark is not worth failing for.
		}
	}
}

// Config is a .kubelore.yaml, of which the severities, ignores and accepted breaks apply.
// Its other settings stand for flags, and so are options here. The zero value is no configuration.
type Config struct {
	File string
	Text []byte // nil to read the file
}

func (c Config) parse(env Env) (parsed config.Config, err error) {
	if c.File == "" && c.Text == nil {
		return parsed, nil
	}
	if c.Text == nil {
		if err := env.admit("config", c.File); err != nil {
			return parsed, err
		}
		c.Text, err = os.ReadFile(c.File)
		if err != nil {
			return parsed, err
		}
	}
	return config.Parse(c.File, c.Text)
}

// OptionError is a fault in the value of one option.
type OptionError struct {
	Flag string // that the option stands for, like crds
	Err  error
}

func (e *OptionError) Error() string { return "--" + e.Flag + ": " + e.Err.Error() }

func (e *OptionError) Unwrap() error { return e.Err }
