package cli

import (
	"bytes"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kubelore/kubelore"
)

func TestProgressWaitsGivesWayAndIsErased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen bytes.Buffer
		p := &progress{terminal: &screen}
		stop := p.start()
		time.Sleep(quietTime - time.Millisecond)
		stop()
		if screen.Len() > 0 {
			t.Errorf("a quick run shows %q", &screen)
		}

		stop = p.start()
		time.Sleep(2500 * time.Millisecond)
		_, _ = fmt.Fprintln(clearing{p, &screen}, "a note")
		p.countRendering()
		time.Sleep(time.Second)
		stop()
		want := "\rChecking, 2s\x1b[K\r\x1b[Ka note\n\rChecking, 3s: 1 rendered\x1b[K\r\x1b[K"
		if screen.String() != want {
			t.Errorf("a slow run shows %q, want %q", &screen, want)
		}
	})
}

func TestNoProgressInALog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		stop := (&app{rawStderr: &log}).showProgress(nil, &kubelore.Reading{})
		time.Sleep(time.Minute)
		stop()
		if log.Len() > 0 {
			t.Errorf("the log has %q", &log)
		}
	})
}
