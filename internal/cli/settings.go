package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/policy/config"
)

// settings is what fills in the flags that were not typed.
type settings struct {
	config  config.Config
	origins map[string]string // by flag: the variable, or the file and line

	trusted, untrusted bool
	configTrust        files.Trust
}

func (s *settings) trust() files.Trust { return files.TrustOf(s.trusted, s.untrusted) }

// applySettings gives each flag that was not typed its value from a KUBELORE_* variable, or else from the configuration.
func (a *app) applySettings(cmd *cobra.Command, args []string) (err error) {
	top := cmd
	for top.HasParent() && top.Parent().HasParent() {
		top = top.Parent()
	}
	command, flags := top.Name(), cmd.Flags()
	a.origins = map[string]string{}
	flags.VisitAll(func(flag *pflag.Flag) {
		if name, value := variable(command, flag); !flag.Changed && name != "" && err == nil {
			values := []string{value}
			if flag.Value.Type() == "stringArray" {
				values = strings.Split(value, ",")
			}
			err = a.setFlag(flags, flag, name, values)
		}
	})
	if err != nil || !slices.Contains([]string{"check", "upgrade", "render", "fetch", "docs", "diff", "explain"}, command) {
		return err
	}
	if !readsRepository(command) {
		args = nil // The others take SOURCEs and kinds, and not the paths of a repository.
	}
	trust, err := a.loadConfig(flags.Lookup("config").Value.String(), args)
	a.configTrust = trust
	for _, s := range a.config.Settings {
		if flag := flags.Lookup(s.Flag); flag != nil && !flag.Changed && slices.Contains(s.Commands, command) && err == nil {
			err = a.configure(flags, flag, s, trust)
		}
	}
	return err
}

func readsRepository(command string) bool {
	return slices.Contains([]string{"check", "upgrade", "render", "fetch"}, command)
}

// loadConfig reads the file that --config names, or else the one for the paths, and says how far it is trusted.
func (a *app) loadConfig(path string, paths []string) (trust files.Trust, err error) {
	switch trust = a.trust(); path {
	case "none":
		return trust, nil
	case "":
		if path, err = config.Find(paths); path == "" {
			return trust, err
		}
		err = files.Repositories(trust, path).Admit(path)
	default:
		err = files.Named(trust, path)
		if trust == files.Default && isUsersOwn(path, paths) {
			trust = files.Trusted
		}
	}
	if err == nil {
		a.config, err = config.Load(path)
	}
	return trust, err
}

// isUsersOwn reports whether a file lies outside the repositories of a run, so that none of them can have written it.
func isUsersOwn(file string, paths []string) bool {
	holdsFile := func(path string) bool { return files.Within(files.RepositoryOf(file), files.RepositoryOf(path)) }
	isInCheckout := files.Checkout(files.RealPath(".")) != ""
	if isInCheckout || len(paths) == 0 {
		paths = append(slices.Clip(paths), ".")
	}
	return !slices.ContainsFunc(paths, holdsFile)
}

func (a *app) configure(flags *pflag.FlagSet, flag *pflag.Flag, s config.Setting, trust files.Trust) error {
	origin := fmt.Sprintf("%s:%d: %s", a.config.File, s.Line, s.Key)
	if err := a.config.Vet(s, trust); err != nil {
		return fmt.Errorf("%s: %w", origin, err)
	}
	return a.setFlag(flags, flag, origin, s.Values)
}

// variable finds KUBELORE_COMMAND_FLAG, or KUBELORE_FLAG where that cannot be meant for another command:
// -k means one release to explain, and only check has the format junit.
func variable(command string, flag *pflag.Flag) (name, value string) {
	if slices.Contains([]string{"help", "version", "write", "write-baseline"}, flag.Name) {
		return "", "" // Nothing is written unless the command line says so.
	}
	spell := func(words string) string { return "KUBELORE_" + strings.ToUpper(strings.ReplaceAll(words, "-", "_")) }
	if name = spell(command + "_" + flag.Name); os.Getenv(name) != "" {
		return name, os.Getenv(name)
	}
	name = spell(flag.Name)
	value = os.Getenv(name)
	applies := readsRepository(command) && flag.Name != "against" || slices.Contains([]string{"config", "trust", "untrusted"}, flag.Name)
	if words, ok := flag.Value.(*choice); ok {
		applies = slices.Contains(words.allowed, value)
	}
	if value == "" || (!applies && command != "check") {
		return "", ""
	}
	return name, value
}

func (a *app) setFlag(flags *pflag.FlagSet, flag *pflag.Flag, origin string, values []string) error {
	a.origins[flag.Name] = origin
	for _, value := range values {
		if err := flags.Set(flag.Name, value); err != nil {
			return fmt.Errorf("%s: %w", origin, err)
		}
	}
	return nil
}

// typed reports whether a flag was on the command line.
func (s *settings) typed(cmd *cobra.Command, flag string) bool {
	return cmd.Flags().Changed(flag) && s.origins[flag] == ""
}

// traced opens an option's error with the variable or the line that its value came from.
func (s *settings) traced(err error) error {
	if option, ok := errors.AsType[*kubelore.OptionError](err); ok && s.origins[option.Flag] != "" {
		return fmt.Errorf("%s: %w", s.origins[option.Flag], option.Err)
	}
	return err
}

// configuration is the file that was read, for the settings that are no flags.
func (s *settings) configuration() kubelore.Config {
	return kubelore.Config{File: s.config.File, Text: s.config.Text}
}

// baseOf is the directory to which the patterns of a flag are relative.
func (s *settings) baseOf(flag string) string {
	if s.isConfigured(flag) {
		return filepath.Dir(s.config.File)
	}
	return "."
}

// isConfigured reports whether a flag has its value from the configuration.
func (s *settings) isConfigured(flag string) bool {
	return s.config.File != "" && strings.HasPrefix(s.origins[flag], s.config.File+":")
}
