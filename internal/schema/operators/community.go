package operators

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"
)

// CommunityRepository collects the schemas of many operators' CRDs, under the MIT licence. It does not say of which releases.
const CommunityRepository = "datreeio/CRDs-catalog"

// CommunityFile is the name of the data file that has the facts of those schemas. It lies beside the data folder.
const CommunityFile = "community.bin"

// CommunityRelease is the label of the only release in that file.
const CommunityRelease = "0.0.0"

// It is a string so that its heap, which is large, is read in place.
//
//go:embed community.bin
var communityFile string

// Community has the kinds of [CommunityRepository] that no operator of the catalog has. Their names are in lower case.
// It is not among [All].
func Community() *Operator { return community() }

var community = sync.OnceValue(func() *Operator {
	line, records, _ := strings.Cut(strings.TrimPrefix(communityFile, magic), "\n")
	o := &Operator{Row: Row{Name: "community", Repository: CommunityRepository}, rules: newRuleFile("")}
	o.written = sync.OnceValue(o.readWritten)
	o.head = sync.OnceValue(func() *head {
		h := new(head)
		if err := json.Unmarshal([]byte(line), h); err != nil {
			panic("operators: " + CommunityFile + ": " + err.Error()) // It is embedded, and a test reads it.
		}
		return h.link(o)
	})
	o.store = sync.OnceValue(func() *store { return newStore(heap(records), o.rules) })
	return o
})
