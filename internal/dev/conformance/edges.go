package conformance

import (
	"fmt"
	"os"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// EdgeUpdates reads a file whose documents each have an object, and changes to it as JSON merge patches.
// Each change gives two updates: making it, and taking it back.
func EdgeUpdates(path string) (updates []Update, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	docs, err := tree.ParseAll(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, doc := range docs {
		object := doc.Root.Get("object")
		for _, change := range doc.Root.Get("changes").List() {
			changed, err := jsonpatch.MergePatch(object.JSON(), change.JSON())
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, change.Line, err)
			}
			name := fmt.Sprintf("%s %s", object.Get("kind").Str(), object.At("metadata", "name").Str())
			updates = append(updates,
				Update{Edit: fmt.Sprintf("%s gains %s", name, change.JSON()), Old: object.JSON(), New: changed},
				Update{Edit: fmt.Sprintf("%s loses %s", name, change.JSON()), Old: changed, New: object.JSON()})
		}
	}
	return updates, nil
}

// UpdateTable is Table for updates, with a row for each way.
func UpdateTable(updates []Update) []byte {
	var records []Record
	for _, u := range updates {
		for _, way := range []string{serverSide, clientSide} {
			record := Record{Edit: way + " " + u.Edit, Verdicts: map[finding.Release]Answer{}}
			for r, answers := range u.Verdicts {
				if answer, ok := answers[way]; ok {
					record.Verdicts[r] = answer
				}
			}
			records = append(records, record)
		}
	}
	return Table(records)
}

// FillFromTable gives updates the verdicts of an UpdateTable.
func FillFromTable(updates []Update, text string) error {
	rows, err := ReadTable(text)
	if err != nil {
		return err
	}
	for i := range updates {
		for _, way := range []string{serverSide, clientSide} {
			row, ok := rows[way+" "+updates[i].Edit]
			if !ok {
				return fmt.Errorf("the table has no row for %s", updates[i].Edit)
			}
			for r, answer := range row {
				updates[i].add(r, way, answer)
			}
		}
	}
	return nil
}

func (u *Update) add(release finding.Release, way string, answer Answer) {
	if u.Verdicts == nil {
		u.Verdicts = map[finding.Release]map[string]Answer{}
	}
	if u.Verdicts[release] == nil {
		u.Verdicts[release] = map[string]Answer{}
	}
	u.Verdicts[release][way] = answer
}
