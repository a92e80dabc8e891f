package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/report"
)

// format is one value of -o, and how it writes a command's result.
type format[Result any] struct {
	name  string
	write writer[Result]
}

type writer[Result any] = func(io.Writer, Result, report.Options) error

func jsonFormat[Result any]() format[Result] { return plainFormat("json", report.JSON[Result]) }

// plainFormat is one that has no options.
func plainFormat[Result any](name string, write func(io.Writer, Result) error) format[Result] {
	return format[Result]{name, func(w io.Writer, result Result, _ report.Options) error { return write(w, result) }}
}

// output is -o, with the formats of one command.
type output[Result any] struct {
	chosen  *string
	formats []format[Result]
}

// outputFlag adds -o. The first format is the default.
func outputFlag[Result any](cmd *cobra.Command, formats ...format[Result]) output[Result] {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.name
	}
	return output[Result]{choiceFlag(cmd, "output", "o", "output format", names...), formats}
}

func (o output[Result]) is(names ...string) bool { return slices.Contains(names, *o.chosen) }

func (o output[Result]) write(w io.Writer, result Result, options report.Options) error {
	at := slices.IndexFunc(o.formats, func(f format[Result]) bool { return o.is(f.name) })
	return o.formats[at].write(w, result, options)
}
