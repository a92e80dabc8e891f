package report

import (
	"io"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// FetchText writes how many things were downloaded, and what is still missing.
func FetchText(w io.Writer, result *finding.Fetch) error {
	s := &sheet{}
	var downloaded, cached, failed int
	for _, d := range result.Downloads {
		switch {
		case d.Error != "" && !d.Optional:
			failed++
		case d.Error != "":
		case d.Bytes > 0:
			downloaded++
		default:
			cached++
		}
	}
	for _, u := range result.Unseen {
		s.linef("%s: not rendered: %s", harmless.Line(place(u.File, u.Line)), harmless.Line(unseenName(u)+": "+unseenReason(u)))
	}
	if failed > 0 {
		s.linef("Downloaded %d; %d in the cache already; %s failed.", downloaded, cached, phrase.Count(failed, "download"))
	} else {
		s.linef("Downloaded %d; %d in the cache already.", downloaded, cached)
	}
	return s.flush(w)
}
