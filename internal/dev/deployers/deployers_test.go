package main

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestRenderingsAreThoseThatTheRealProgramsGave(t *testing.T) {
	for name, d := range deployers {
		table, err := os.ReadFile(testenv.Data(t, "conformance", "deployers", name+".tsv"))
		if err != nil {
			t.Fatal(err)
		}
		rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
		if len(rows) < 100 {
			t.Fatalf("the table of %s has only %d rows", name, len(rows))
		}
		for _, row := range rows {
			cells := strings.Fields(row)
			seed, err := strconv.ParseUint(cells[0], 10, 64)
			r, dir := d.generate(seed), t.TempDir()
			if err != nil || r.digest() != cells[1] {
				t.Fatalf("the generator for %s no longer gives the files of the row %q; record the table again", name, row)
			}
			if err := r.write(dir); err != nil {
				t.Fatal(err)
			}
			if ours, err := ourAnswer(t.Context(), r, dir); err != nil || ours.digest() != cells[2] {
				t.Errorf("%s, seed %d: got %s, want %s: %v\n%s%s", name, seed, ours.digest(), cells[2], err, r.files[deployerFile], ours.beyond(answer{}, "ours:"))
			}
		}
	}
}
