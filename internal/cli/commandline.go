package cli

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// upgradeCommandLine is the command that acts on exactly what a report covers, for a reader to paste into a shell.
// It is "" if that cannot be printed, since it would show a secret or has a character that is not safe to show.
func (a *app) upgradeCommandLine(flags *pflag.FlagSet, options kubelore.UpgradeOptions, report *finding.Upgrade) string {
	words := []string{"kubelore", "upgrade"}
	for _, path := range options.Paths {
		if path != "-" && strings.HasPrefix(path, "-") {
			path = "./" + path
		}
		words = append(words, path)
	}
	to := options.To
	if !report.OnlyOperators && (to == "" || to == "latest") {
		to = report.To.String() // The latest release changes.
	}
	for _, end := range [][2]string{{"--from", options.From}, {"--to", to}} {
		for release := range strings.FieldsFuncSeq(end[1], func(r rune) bool { return r == ',' }) {
			words = append(words, end[0], release)
		}
	}
	printable := true
	flags.Visit(func(flag *pflag.Flag) {
		isFromConfig := a.isConfigured(flag.Name) // It will be read again.
		if isFromConfig || slices.Contains([]string{"from", "to", "output", "verbose", "color", "diff", "write"}, flag.Name) {
			return
		}
		for _, value := range valuesOf(flags, flag) {
			printable = printable && flag.Name != "set" && !hasCredentials(value)
			if value == flag.NoOptDefVal && value != "" {
				words = append(words, "--"+flag.Name)
			} else {
				words = append(words, "--"+flag.Name+"="+value)
			}
		}
	})
	for i, word := range words {
		printable = printable && harmless.Line(word) == word
		words[i] = shellQuoted(word)
	}
	if !printable {
		return ""
	}
	return strings.Join(words, " ")
}

// valuesOf lists the values that give a flag its present state, if it is repeated with each of them.
func valuesOf(flags *pflag.FlagSet, flag *pflag.Flag) []string {
	if list, isList := flag.Value.(pflag.SliceValue); isList {
		return list.GetSlice()
	}
	pairs, err := flags.GetStringToString(flag.Name)
	if err != nil {
		return []string{flag.Value.String()}
	}
	var values []string
	for key, value := range pairs {
		values = append(values, key+"="+value)
	}
	slices.Sort(values)
	return values
}

// hasCredentials reports whether a value has a URL with a user or a query, either of which may hold a token.
func hasCredentials(value string) bool {
	_, rest, isURL := strings.Cut(value, "://")
	address, err := url.Parse("https://" + rest)
	return isURL && (err != nil || address.User != nil || address.RawQuery != "")
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w@+=:,./-]+$`) })

func shellQuoted(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
