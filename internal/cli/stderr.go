package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// lineWriter makes one harmless line of each write, whatever file names and other users' text it holds.
type lineWriter struct{ to io.Writer }

func (w lineWriter) Write(text []byte) (int, error) {
	_, err := fmt.Fprintln(w.to, harmless.Line(strings.TrimSuffix(string(text), "\n")))
	return len(text), err
}

// printError gives a line to each of the errors that errors.Join has joined. No other line break is kept.
func (a *app) printError(err error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || errors.Join(joined.Unwrap()...).Error() != err.Error() { // Or it has words of its own around them.
		_, _ = fmt.Fprintln(a.stderr, "kubelore:", err)
		return
	}
	for _, part := range joined.Unwrap() {
		a.printError(part)
	}
}

// printUnknownCommand keeps the lines on which cobra suggests others. It has quoted what the user typed.
func (a *app) printUnknownCommand(err error) {
	_, _ = fmt.Fprintln(a.rawStderr, "kubelore:", err)
}
