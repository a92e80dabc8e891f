// Package cli is the command line: arguments and streams in, an exit status out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/source"
)

// The exit statuses.
const (
	statusClean    = 0
	statusFindings = 1
	statusFailed   = 2
)

// errFindings ends a command that ran through and found what it was told to fail on.
var errFindings = errors.New("findings at or above --fail-on")

// version is set by the linker in release builds.
var version string

// app is what the commands share.
type app struct {
	stdin             io.Reader
	stdout            io.Writer
	stderr            lineWriter
	rawStderr         io.Writer // for what is already harmless, and has lines or cursor moves of its own
	color, kubeconfig string
	settings
}

// Run executes one command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: lineWriter{stderr}, rawStderr: stderr}
	root := a.rootCommand()
	root.PersistentPreRunE = func(cmd *cobra.Command, operands []string) error {
		if err := refuseRepeatedFlags(cmd, args); err != nil {
			return err
		}
		return a.applySettings(cmd, operands)
	}
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	err := refuseKubeconformFlags(args)
	var ran *cobra.Command
	if err == nil {
		ran, err = root.ExecuteContextC(ctx)
	}
	switch {
	case err == nil:
		return statusClean
	case errors.Is(err, errFindings):
		return statusFindings
	case ran == root && strings.HasPrefix(err.Error(), "unknown command "):
		a.printUnknownCommand(err)
	default:
		a.printError(a.traced(err))
	}
	return statusFailed
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "kubelore",
		Short:         "Check manifests against every Kubernetes release, and explain, compare and document schemas",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		plugin := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: strings.Replace(plugin, "-", " ", 1)}
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	a.globalFlags(root)
	root.AddCommand(a.commands()...)
	return root
}

func (a *app) globalFlags(root *cobra.Command) {
	a.color = "auto"
	root.PersistentFlags().Var(&choice{&a.color, []string{"auto", "always", "never"}}, "color", "colour text output: auto, always, never")
	root.PersistentFlags().String("config", "", "the configuration `FILE`, or none; by default the nearest .kubelore.yaml")
	root.PersistentFlags().BoolVar(&a.trusted, "trust", false,
		"let the repository's configuration, links and paths reach outside the checkout, and to URLs and clusters")
	root.PersistentFlags().BoolVar(&a.untrusted, "untrusted", false,
		"the input may be a stranger's: override --trust, and refuse even a named link that leaves the repository")
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// kubeconfigFlag is for the commands that take a SOURCE.
func (a *app) kubeconfigFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.kubeconfig, "kubeconfig", "", "the kubeconfig for a cluster source")
}

func (a *app) env() kubelore.Env {
	return kubelore.Env{Stdin: a.stdin, Notes: a.stderr, Kubeconfig: a.kubeconfig, Trust: a.trusted, Untrusted: a.untrusted}
}

func (a *app) opener() *source.Opener {
	return &source.Opener{Stdin: a.stdin, Notes: a.stderr, Kubeconfig: a.kubeconfig, Trust: a.trust()}
}

// colored reports whether text on stdout should be coloured.
func (a *app) colored() bool {
	if a.color != "auto" {
		return a.color == "always"
	}
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func isTerminal[Stream any](stream Stream) bool {
	f, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	allowed []string
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(text string) error {
	if !slices.Contains(c.allowed, text) {
		return fmt.Errorf("want one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = text
	return nil
}

// choiceFlag adds a flag that takes one of the allowed words, the first by default, and completes them.
func choiceFlag(cmd *cobra.Command, name, shorthand, usage string, allowed ...string) *string {
	value := new(allowed[0])
	cmd.Flags().VarP(&choice{value, allowed}, name, shorthand, usage+": "+strings.Join(allowed, ", "))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
	return value
}
