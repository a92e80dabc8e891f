package cli

import "github.com/spf13/cobra"

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.checkCommand(),
		a.renderCommand(),
		a.fetchCommand(),
		a.upgradeCommand(),
		a.initCommand(),
		a.historyCommand(),
		a.diffCommand(),
		a.explainCommand(),
		a.docsCommand(),
		a.siteCommand(),
		a.lspCommand(),
		a.specsCommand(),
		a.rulesCommand(),
	}
}
