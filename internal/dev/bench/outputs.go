package main

import "slices"

func (b *bench) site(name string, args ...string) *command {
	site := b.kubelore(slices.Concat([]string{"site"}, args, []string{"--out", b.path(name)})...)
	site.output = b.path(name)
	b.remove(name)
	return site
}

func (b *bench) sites() []row {
	builtin, all := b.site("site").called("Kubernetes' site"), b.site("site-operators", "--operators")
	series := b.site("site-series", *crdSeries, "--no-kubernetes").needing(given("series"))
	return []row{
		{"`site`", wall, builtin, nil, atMost(30)},
		{"`site`", memory, builtin, nil, atMost(mostMemory)},
		{"`site`", size, builtin, nil, atMost(100)},
		{"`site` of Gateway API's releases", cpu, series, builtin, atMost(0.5)},
		{"`site` of Gateway API's releases", memory, series, nil, atMost(mostMemory)},
		{"`site --operators`", wall, all, nil, atMost(180)},
		{"`site --operators`", memory, all, nil, target{}},
		{"`site --operators`", size, all, nil, target{}},
	}
}

func (b *bench) builds() []row {
	build := &command{args: []string{"go", "build", "-o", b.path("stripped"), "-ldflags=-s -w", "./cmd/kubelore"}, output: b.path("stripped")}
	return []row{{"The binary, stripped", size, build, nil, target{}}}
}
