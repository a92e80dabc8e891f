package main

import (
	"fmt"
	"slices"
	"strings"
)

// section is a table, whose commands take turns.
type section struct {
	name, title string
	rounds      func(asked int) int
	rows        func(*bench) []row
}

func sections() []section {
	usual := func(asked int) int { return asked }
	quick := func(asked int) int { return 10 * asked }
	slow := func(asked int) int { return min(asked, 2) }
	single := func(int) int { return 1 }
	return []section{
		{"corpus", "Many manifests", usual, (*bench).throughput},
		{"start-up", "One object", quick, (*bench).startUp},
		{"repositories", "Charts and repositories", slow, func(b *bench) []row { return slices.Concat(b.charts(), b.fluxRepository()) }},
		{"large", "Large repositories", single, (*bench).largeRepositories},
		{"editor", "The language server, in the repository for Flux", usual, (*bench).editor},
		{"operators", "Diffs and histories of operators", usual, func(b *bench) []row { return slices.Concat(b.diffs(), b.histories()) }},
		{"growth", "Growth", slow, func(b *bench) []row { return slices.Concat(b.corpusGrowth(), b.checkGrowth(), b.diffGrowth()) }},
		{"site", "The site", single, (*bench).sites},
		{"build", "The binary", single, (*bench).builds},
	}
}

func sectionNames() (names []string) {
	for _, s := range sections() {
		names = append(names, s.name)
	}
	return names
}

// chooseSections takes names with commas between them, or "" for all.
func chooseSections(list string) ([]section, error) {
	if list == "" {
		return sections(), nil
	}
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(sectionNames(), name) {
			return nil, fmt.Errorf("-only: there is no section %q; choose from %s", name, strings.Join(sectionNames(), ", "))
		}
	}
	return slices.DeleteFunc(sections(), func(s section) bool { return !slices.Contains(names, s.name) }), nil
}
