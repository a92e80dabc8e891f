package testenv

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Seed gives a fuzz target its samples and 40 seeded mutants of each, which every plain go test then runs.
func Seed(f *testing.F, samples ...string) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sample := range samples {
		f.Add([]byte(sample))
		for range 40 {
			data, donor := []byte(sample), samples[random.IntN(len(samples))]
			for range 1 + random.IntN(3) {
				at, from := random.IntN(len(data)+1), random.IntN(len(donor)+1)
				graft := donor[from:min(len(donor), from+random.IntN(8))]
				data = slices.Replace(data, at, min(len(data), at+random.IntN(8)), []byte(graft)...)
			}
			f.Add(data)
		}
	}
}
