package site

import (
	"encoding/json"
	"strings"
)

// searchData has every field that a project's kinds have ever had, with equal objects stored once.
type searchData struct {
	Names []string `json:"names"` // the first is ""
	// Each object has five numbers for each field: its name, its gates, its object, and the first and the end of
	// the releases that have it. The first object has no fields, and none comes before those within it.
	Objects []json.RawMessage `json:"objects"`
	Kinds   []int             `json:"kinds"` // their objects, in the order of the frame
}

func searchIndex(p *project) searchData {
	var names, objects table[string]
	names.place("")
	objects.place("[]")
	data := searchData{Kinds: []int{}}
	for _, k := range p.kinds {
		places := map[*object]int{}
		var enter func(o *object) int
		enter = func(o *object) int {
			if place, met := places[o]; met || o == nil {
				return place
			}
			places[o] = 0 // So a type has no fields within itself.
			var numbers []int
			for _, f := range o.fields {
				eras := f.eras(k)
				first, last := eras[0], eras[len(eras)-1]
				var gates []string
				for _, g := range p.Lore[k.family.eras[last].End-1].Gates(o.in[last], f.name) {
					gates = append(gates, g.Name)
				}
				numbers = append(numbers, names.place(f.name), names.place(strings.Join(gates, " ")), enter(f.object),
					k.family.eras[first].First, k.family.eras[last].End)
			}
			encoded, _ := json.Marshal(numbers) // They are numbers.
			places[o] = objects.place(string(encoded))
			return places[o]
		}
		data.Kinds = append(data.Kinds, enter(graphOf(k)))
	}
	data.Names = names.values
	for _, encoded := range objects.values {
		data.Objects = append(data.Objects, json.RawMessage(encoded))
	}
	return data
}
