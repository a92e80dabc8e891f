package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run a language server on standard input and output",
		Long: `Lsp gives an editor the findings of check while you type, explanations on hover,
completion, quick fixes and go to definition. Each file is checked in its repository,
with the nearest .kubelore.yaml. The server uses no network and writes no file.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var typed []string
			cmd.Flags().Visit(func(flag *pflag.Flag) {
				if flag.Name != "stdio" {
					typed = append(typed, "--"+flag.Name+"="+flag.Value.String())
				}
			})
			options := func(path string) (kubelore.CheckOptions, error) { return editorOptions(typed, path) }
			return lsp.Serve(cmd.Context(), a.stdin, a.stdout, options, buildVersion())
		},
	}
	releasesFlag(cmd, new(string))
	cmd.Flags().Bool("stdio", true, "use standard input and output; some editors pass this")
	return cmd
}

// editorOptions are those that check would have for a file, without all that needs the network.
func editorOptions(flags []string, path string) (kubelore.CheckOptions, error) {
	a, f := &app{stdout: io.Discard, stderr: lineWriter{io.Discard}}, &checkFlags{}
	cmd := a.checkCommandWith(f)
	a.globalFlags(cmd)
	err := cmd.ParseFlags(flags)
	if err == nil {
		err = a.applySettings(cmd, []string{path})
	}
	if err == nil {
		err = a.completeCheck(cmd, f)
	}
	isRemote := func(name string) bool {
		return strings.Contains(name, "://") || name == "cluster" || strings.HasPrefix(name, "cluster:")
	}
	f.Judging.CRDs, f.Reading.Values = slices.DeleteFunc(f.Judging.CRDs, isRemote), slices.DeleteFunc(f.Reading.Values, isRemote)
	f.Reading.FetchRemote, f.Judging.CacheSchemas, f.Against, f.NewOnly = false, true, "", false
	if isRemote(f.Specs) {
		f.Specs = ""
	}
	f.Env = kubelore.Env{Trust: a.trusted, Untrusted: a.untrusted}
	return f.CheckOptions, err
}
