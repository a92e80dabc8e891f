package main

import "slices"

func (b *bench) sites() (rows []row) {
	for _, s := range []struct {
		work, out          string
		flags              []string
		seconds, megabytes float64
	}{
		{"`site`", "site", nil, 30, 100},
		{"`site --operators`", "site-operators", []string{"--operators"}, 180, 500},
	} {
		site := b.kubelore(slices.Concat([]string{"site"}, s.flags, []string{"--out", b.path(s.out)})...)
		site.output = b.path(s.out)
		b.remove(s.out)
		rows = append(rows,
			row{s.work, wall, site, nil, atMost(s.seconds)},
			row{s.work, memory, site, nil, target{}},
			row{s.work, size, site, nil, atMost(s.megabytes)})
	}
	return rows
}

// builds has the released binary only with -cold, since its flags make the go command compile nearly everything anew.
func (b *bench) builds() []row {
	build := func(dir, name string, flags ...string) *command {
		return &command{
			args:   slices.Concat([]string{"go", "-C", dir, "build", "-o", b.path(name)}, flags, []string{"./cmd/kubelore"}),
			output: b.path(name),
		}
	}
	fromCold := func(dir, name string, flags ...string) *command {
		c := build(dir, name, append(flags, "-trimpath", "-ldflags=-s -w")...)
		c.env = []string{"CGO_ENABLED=0", "GOCACHE=" + b.path(name+"-cache")}
		b.remove(name + "-cache")
		return c.needing(given("cold"))
	}
	released, before := fromCold(".", "released"), fromCold(*cold, "earlier").called("the earlier source")
	action := fromCold(".", "action", "-gcflags=all=-dwarf=false", "-gcflags=k8s.io/api/...=-dwarf=false -l")
	return []row{
		{"The binary from `go build`", size, build(".", "built"), nil, atMost(107)},
		{"The binary, stripped", size, build(".", "stripped", "-ldflags=-s -w"), nil, atMost(70)},
		{"The binary as released", size, released, nil, atMost(70)},
		{"A cold build", wall, released, before, atMost(0.75)},
		{"A cold build with the Action's flags", wall, action, before, atMost(0.75)},
	}
}
