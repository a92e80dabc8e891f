//go:build unix

package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// TestASignalEndsACommandThatWaits has it wait where no context reaches, in a read, with a temporary folder about.
func TestASignalEndsACommandThatWaits(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(s) {
			continue // The command inherits that, and rightly keeps it.
		}
		for _, command := range []string{"check", "check --untrusted " + testenv.Root(t, "examples", "chart") + " --values"} {
			temp, pipe := t.TempDir(), filepath.Join(t.TempDir(), "pipe")
			if err := syscall.Mkfifo(pipe, 0o600); err != nil {
				t.Fatal(err)
			}
			cmd := exec.CommandContext(t.Context(), testenv.Program(t, "kubelore"), append(strings.Fields(command), pipe)...)
			cmd.Env = append(os.Environ(), "TMPDIR="+temp)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // It returns once the command reads.
			if err = errors.Join(err, cmd.Process.Signal(s)); err != nil {
				t.Fatal(err)
			}
			_ = cmd.Wait()
			_ = writer.Close()
			left, _ := os.ReadDir(temp)
			if status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != s || len(left) > 0 {
				t.Errorf("%s, sent %v: %v, leaving %v", command, s, cmd.ProcessState, left)
			}
		}
	}
}
