package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseRepeatedFlags fails if a flag that takes one value was given two, of which the parser has silently kept the last.
func refuseRepeatedFlags(cmd *cobra.Command, args []string) error {
	if cmd.DisableFlagParsing {
		return nil
	}
	flags, given := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError), map[string]string{}
	flags.AddFlagSet(cmd.Flags())
	var repeated error
	_ = flags.ParseAll(args, func(flag *pflag.Flag, value string) error { // The arguments have been parsed once without an error.
		_, isList := flag.Value.(pflag.SliceValue)
		takesOne := !isList && flag.Value.Type() != "stringToString" && flag.Value.Type() != "bool"
		if first, seen := given[flag.Name]; seen && takesOne && first != value && repeated == nil {
			repeated = fmt.Errorf("--%s takes one value, and was given more than once (see %s --help)", flag.Name, cmd.CommandPath())
		}
		given[flag.Name] = value
		return nil
	})
	return repeated
}
