package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

// kindFlags are the flags of the commands that take KIND[.field.path].
type kindFlags struct {
	app               *app
	specs, apiVersion string
}

func (a *app) addKindFlags(cmd *cobra.Command) *kindFlags {
	f := &kindFlags{app: a}
	a.kubeconfigFlag(cmd)
	cmd.Flags().StringVar(&f.specs, "specs", "", "a SOURCE to read in place of the built-in releases")
	cmd.Flags().StringVar(&f.apiVersion, "api-version", "", "the group and version of the kind; by default the most stable")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("want one KIND[.field.path], such as: " + cmd.CommandPath() + " job.spec.suspend")
		}
		return nil
	}
	cmd.ValidArgsFunction = f.completeKind
	_ = cmd.RegisterFlagCompletionFunc("specs", completeSource)
	_ = cmd.RegisterFlagCompletionFunc("api-version", f.completeAPIVersion)
	return f
}
