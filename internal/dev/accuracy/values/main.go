// Command values measures unused-value against the helm program, as docs/accuracy.md describes.
//
//	go run ./internal/dev/accuracy/values CHART...
//
// Each chart needs its dependencies in charts/, and values files in ci/.
package main

import (
	"context"
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

var (
	helm  = flag.String("helm", "helm", "the program that judges")
	typos = flag.Int("typos", 3, "how many typos to plant in each file")
)

type score struct{ files, skipped, reported, falseAlarms, planted, ignored, found, readButReported int }

func main() {
	flag.Parse()
	dir, err := os.MkdirTemp("", "values-accuracy-")
	if err != nil {
		log.Fatal(err)
	}
	var total score
	for _, chart := range flag.Args() {
		names, _ := filepath.Glob(filepath.Join(chart, "ci", "*.yaml")) // The pattern is valid.
		for i := 0; i < len(names) && err == nil; i++ {
			err = (&trial{chart: chart, file: names[i], scratch: filepath.Join(dir, "values.yaml")}).run(&total)
		}
	}
	_ = os.RemoveAll(dir) // It is temporary.
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d files, and %d that helm cannot render\n", total.files, total.skipped)
	fmt.Printf("%d keys reported, of which %d change the output\n", total.reported, total.falseAlarms)
	fmt.Printf("%d typos planted; helm ignores %d, of which %d are found; %d of the others are reported\n",
		total.planted, total.ignored, total.found, total.readButReported)
}

// trial is one values file of a chart.
type trial struct {
	chart, file, scratch string

	values        map[string]any
	first, second []string // the lines of two renderings, which differ where the chart is random
}

func (t *trial) run(s *score) error {
	data, err := os.ReadFile(t.file)
	if err == nil {
		err = yaml.Unmarshal(data, &t.values)
	}
	if err != nil {
		return err
	}
	t.first, t.second = t.render(t.values), t.render(t.values)
	if t.first == nil {
		s.skipped++
		return nil
	}
	s.files++
	reported, err := t.unused(t.file)
	for _, path := range reported {
		s.reported++
		fmt.Printf("reported\t%s\t%s\n", t.file, path.Name())
		if !t.isSame(edited(t.values, path, func(m map[string]any, key string) { delete(m, key) })) {
			s.falseAlarms++
			fmt.Printf("false alarm\t%s\t%s\n", t.file, path.Name())
		}
	}
	if err != nil {
		return err
	}
	return t.plant(s, reported)
}

// plant adds a misspelt copy of some keys, one at a time. The choice depends only on the names of the chart and the file.
func (t *trial) plant(s *score, alreadyUnused []finding.Path) error {
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(filepath.Base(t.chart) + filepath.Base(t.file))) // A hash takes any bytes.
	random := rand.New(rand.NewPCG(seed.Sum64(), 0))                          //nolint:gosec // It only picks cases.
	paths := slices.DeleteFunc(keysIn(t.values, nil), func(path finding.Path) bool { return slices.ContainsFunc(alreadyUnused, path.Overlaps) })
	random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	for _, path := range paths[:min(*typos, len(paths))] {
		key := path[len(path)-1].Key
		at := random.IntN(len(key))
		typo := append(slices.Clone(path[:len(path)-1]), fieldpath.Key(key[:at]+key[at+1:]))
		isIgnored := t.isSame(edited(t.values, path, func(m map[string]any, key string) { m[typo[len(typo)-1].Key] = m[key] }))
		reported, err := t.unused(t.scratch)
		if err != nil {
			return err
		}
		s.planted++
		switch isFound := slices.ContainsFunc(reported, typo.Overlaps); {
		case isIgnored && isFound:
			s.ignored, s.found = s.ignored+1, s.found+1
		case isIgnored:
			s.ignored++
			fmt.Printf("missed\t%s\t%s\n", t.file, typo.Name())
		case isFound:
			s.readButReported++
			fmt.Printf("not ignored\t%s\t%s\n", t.file, typo.Name())
		}
	}
	return nil
}

// render writes values to the scratch file, and gives the lines of helm's output, or nil if it fails.
func (t *trial) render(values any) []string {
	data, err := yaml.Marshal(values)
	if err != nil || os.WriteFile(t.scratch, data, 0o600) != nil {
		return nil
	}
	output, err := exec.CommandContext(context.Background(), *helm, "template", t.chart, "--values", t.scratch).Output() //nolint:gosec // The user names it.
	if err != nil {
		return nil
	}
	return strings.Split(string(output), "\n")
}

func (t *trial) isSame(values any) bool {
	lines := t.render(values)
	if len(lines) != len(t.first) || len(lines) != len(t.second) {
		return false
	}
	for i, line := range lines {
		if line != t.first[i] && t.first[i] == t.second[i] {
			return false
		}
	}
	return true
}

func (t *trial) unused(file string) (paths []finding.Path, err error) {
	result, err := kubelore.Check(context.Background(), kubelore.CheckOptions{Paths: []string{t.chart}, Reading: kubelore.Reading{Values: []string{file}}})
	if err != nil {
		return nil, err
	}
	for _, f := range result.Findings {
		if f.Rule == finding.RuleUnusedValue && strings.HasSuffix(f.File, filepath.Join(filepath.Base(filepath.Dir(file)), filepath.Base(file))) {
			paths = append(paths, f.Path)
		}
	}
	return paths, nil
}

// keysIn lists the paths of the keys of three letters or more, at any depth.
func keysIn(part any, path finding.Path) (paths []finding.Path) {
	switch part := part.(type) {
	case []any:
		for i, item := range part {
			paths = append(paths, keysIn(item, append(slices.Clip(path), fieldpath.Index(i)))...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(part)) {
			below := append(slices.Clip(path), fieldpath.Key(key))
			if len(key) >= 3 {
				paths = append(paths, below)
			}
			paths = append(paths, keysIn(part[key], below)...)
		}
	}
	return paths
}

// edited is a copy of some values in which a function has changed the map that has the last key of a path.
func edited(part any, path finding.Path, change func(m map[string]any, key string)) any {
	switch part := part.(type) {
	case []any:
		items := slices.Clone(part)
		items[path[0].Index] = edited(items[path[0].Index], path[1:], change)
		return items
	case map[string]any:
		entries := maps.Clone(part)
		if len(path) == 1 {
			change(entries, path[0].Key)
		} else {
			entries[path[0].Key] = edited(entries[path[0].Key], path[1:], change)
		}
		return entries
	}
	return part
}
