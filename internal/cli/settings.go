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
	"github.com/kubelore/kubelore/internal/policy/config"
)

// settings is what fills in the flags that were not typed.
type settings struct {
	config    config.Config
	untrusted bool
	origins   map[string]string // by flag: the variable, or the file and line
}

// applySettings gives each flag that was not typed its value from a KUBELORE_* variable, or else from the configuration.
func (a *app) applySettings(cmd *cobra.Command) (err error) {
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
	if err != nil || !slices.Contains([]string{"check", "upgrade", "docs", "diff", "explain"}, command) {
		return err
	}
	if path := flags.Lookup("config").Value.String(); path != "none" {
		a.config, err = config.Load(path, a.untrusted)
	}
	for _, s := range a.config.Settings {
		if flag := flags.Lookup(s.Flag); flag != nil && !flag.Changed && slices.Contains(s.Commands, command) && err == nil {
			err = a.configure(flags, flag, s)
		}
	}
	return err
}

func (a *app) configure(flags *pflag.FlagSet, flag *pflag.Flag, s config.Setting) error {
	origin := fmt.Sprintf("%s:%d: %s", a.config.File, s.Line, s.Key)
	if a.untrusted {
		if err := a.config.Vet(s); err != nil {
			return fmt.Errorf("%s: %w", origin, err)
		}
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
	applies := command == "upgrade" || flag.Name == "config" || flag.Name == "untrusted"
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
	if s.config.File != "" && strings.HasPrefix(s.origins[flag], s.config.File+":") {
		return filepath.Dir(s.config.File)
	}
	return "."
}
