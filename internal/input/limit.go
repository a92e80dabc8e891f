package input

import "fmt"

// LimitError is why a rendering was stopped: it passed a limit on what input may cost. Its finding is an input-limit.
type LimitError struct{ message string }

// Limit makes a LimitError. The message names the limit.
func Limit(format string, args ...any) error { return &LimitError{fmt.Sprintf(format, args...)} }

func (e *LimitError) Error() string { return e.message }
