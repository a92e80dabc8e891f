package helm

import (
	"bytes"
	"encoding/base64"
	"maps"
	"regexp"
	"strings"
	"sync"
)

const foundText = "from-the-cluster"

var keyInTemplate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.(\w+)|"([\w.-]+)"`) })

// foundEntries are the entries of each map of an object that lookup finds. Nothing says which keys a chart will read,
// so they are all the names and strings in the templates that call lookup, and the keys that the chart itself writes.
func (r *renderer) foundEntries(documents []document) valueMap {
	entries := valueMap{}
	for _, t := range r.templates {
		if !t.isExecutable() || !bytes.Contains(t.file.Data, []byte("lookup")) {
			continue
		}
		for _, match := range keyInTemplate().FindAllSubmatch(t.file.Data, -1) {
			entries[string(match[1])+string(match[2])] = foundText
		}
	}
	for _, d := range documents {
		if strings.Contains(d.text, "kind: Secret") {
			for _, entry := range d.root().Get("data").Entries() {
				entries[entry.Key] = foundText
			}
		}
	}
	return entries
}

// lookupResult is an object with some entries in each of its maps, or a list with such an object if no name is given.
// For nil it is empty, as in helm template.
func lookupResult(entries valueMap, name string) valueMap {
	if entries == nil {
		return valueMap{}
	}
	metadata, data := maps.Clone(entries), valueMap{}
	metadata["labels"], metadata["annotations"] = maps.Clone(entries), maps.Clone(entries)
	for key := range entries {
		data[key] = base64.StdEncoding.EncodeToString([]byte(foundText))
	}
	found := valueMap{"metadata": metadata, "data": data, "spec": maps.Clone(entries), "status": maps.Clone(entries)}
	if name == "" {
		return valueMap{"items": []any{found}}
	}
	return found
}

var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\w+`) })

// readsLookup reports whether a line of a template calls lookup, or uses a variable that was computed from such a call.
func readsLookup(lines []string, line int) bool {
	fromLookup := map[string]bool{}
	reads := false
	for _, text := range lines[:min(line, len(lines))] {
		reads = strings.Contains(text, "lookup ")
		for _, name := range variable().FindAllString(text, -1) {
			reads = reads || fromLookup[name]
		}
		if assigned, _, isAssignment := strings.Cut(text, "="); isAssignment && reads {
			for _, name := range variable().FindAllString(assigned, -1) {
				fromLookup[name] = name != "$_"
			}
		}
	}
	return reads
}
