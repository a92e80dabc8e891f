package operators

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/schema/constraint"
	"github.com/kubelore/kubelore/openapi"
)

// A rules file is this line, and then a line for each CEL rule of an operator: its digest, and a [Rule] as YAML.
const rulesMagic = "# kubelore constraints 1\n"

// RulesFileName is the name of the file that has the facts of an operator's CEL rules.
func RulesFileName(operator string) string { return operator + ".rules.yaml" }

// Rule is what the catalog knows of one CEL rule.
type Rule struct {
	Constraints []constraint.Constraint `yaml:"constraints,omitempty"`

	// Missing is set if the vocabulary cannot state the rule, and OnlyUpdates if such a rule applies to updates alone.
	Missing     bool `yaml:"missing,omitempty"`
	OnlyUpdates bool `yaml:"only-updates,omitempty"`
}

// Rules is the CEL rules of an operator, by their digests.
type Rules map[uint32]*Rule

// ParseRules reads a whole rules file.
func ParseRules(data []byte) (Rules, error) {
	if !bytes.HasPrefix(data, []byte(rulesMagic)) {
		return nil, fmt.Errorf("it does not start with %q", rulesMagic)
	}
	rules := Rules{}
	return rules, yaml.Unmarshal(data, &rules)
}

// Bytes writes a rules file.
func (r Rules) Bytes() ([]byte, error) {
	out := []byte(rulesMagic)
	for _, digest := range slices.Sorted(maps.Keys(r)) {
		var node yaml.Node
		if err := node.Encode(r[digest]); err != nil {
			return nil, err
		}
		node.Style = yaml.FlowStyle
		line, err := yaml.Marshal(&node)
		if err != nil {
			return nil, err
		}
		if bytes.Count(line, []byte("\n")) > 1 {
			return nil, fmt.Errorf("the rule %d does not fit on one line", digest)
		}
		out = fmt.Appendf(out, "%d: %s", digest, line)
	}
	return out, nil
}

// ruleFile decodes the lines of an embedded rules file as they are asked for.
type ruleFile struct {
	text    func() string
	decoded sync.Map // from a digest to its Rule
}

func newRuleFile(operator string) *ruleFile {
	return &ruleFile{text: sync.OnceValue(func() string {
		data, _ := dataFiles.ReadFile("data/" + RulesFileName(operator)) // An operator without rules has no file.
		return string(data)
	})}
}

func (f *ruleFile) rule(digest uint32) *Rule {
	if known, ok := f.decoded.Load(digest); ok {
		return known.(*Rule)
	}
	_, rest, found := strings.Cut(f.text(), "\n"+strconv.FormatUint(uint64(digest), 10)+": ")
	line, _, _ := strings.Cut(rest, "\n")
	r := &Rule{Missing: !found}
	if err := yaml.Unmarshal([]byte(line), r); err != nil {
		panic("operators: a damaged rule: " + err.Error()) // The data is embedded, and a test reads all of it.
	}
	f.decoded.Store(digest, r)
	return r
}

// Sentences words the constraints of a rule. It returns nil for a missing one.
func (f *ruleFile) Sentences(digest uint32) (sentences []string) {
	for _, c := range f.rule(digest).Constraints {
		sentences = append(sentences, c.String())
	}
	return sentences
}

// Rule finds the facts of a CEL rule. One that the catalog does not know is missing.
func (o *Operator) Rule(digest uint32) *Rule { return o.rules.rule(digest) }

// RuleSite is a CEL rule at one place of a kind's schema.
type RuleSite struct {
	Path     constraint.Path // from the top of an object
	Digest   uint32
	Versions Versions // the releases that have the rule there
}

// mergeSites adds the sites of some releases.
func mergeSites(all, sites []RuleSite, versions Versions) []RuleSite {
	for _, site := range sites {
		i := slices.IndexFunc(all, func(s RuleSite) bool { return s.Digest == site.Digest && s.Path.Equal(site.Path) })
		if i < 0 {
			i, all = len(all), append(all, site)
		}
		all[i].Versions = all[i].Versions.Or(versions)
	}
	return all
}

// RuleDigests lists the digests of the CEL rules in a release, in order, or with "" those in any release.
func (o *Operator) RuleDigests(version string) []uint32 {
	var roots []ref
	for _, k := range o.Kinds() {
		for _, d := range k.Definitions() {
			if d.HasRules("") && (version == "" || d == k.In(version)) {
				roots = append(roots, d.entry.roots...)
			}
		}
	}
	return o.store().digestsBelow(roots)
}

// LacksRules reports whether the real CRD has a CEL rule for creates that the catalog cannot state.
func (d *Definition) LacksRules() bool {
	o := d.kind.Operator
	return d.HasRules("") && slices.ContainsFunc(o.store().digestsBelow(d.entry.roots), func(digest uint32) bool {
		return o.Rule(digest).Missing && !o.Rule(digest).OnlyUpdates
	})
}

func (s *store) digestsBelow(roots []ref) (digests []uint32) {
	seen := map[ref]bool{0: true}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			n := s.node(queue[0])
			seen[queue[0]], digests = true, append(digests, s.ruleDigests(n)...)
			queue = append(append(queue, s.list(n.parts[partProperties])...), n.parts[partItems], n.parts[partValues])
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

// ruleDigests decodes each record once, since most releases share it.
func (s *store) ruleDigests(n node) (digests []uint32) {
	record := n.parts[partDigests]
	if record == 0 {
		return nil
	}
	if known, ok := s.digests.Load(record); ok {
		return known.([]uint32)
	}
	var all openapi.Digests
	s.unmarshal(record, &all)
	for _, r := range all.Rules {
		digests = append(digests, r.Rule)
	}
	s.digests.Store(record, digests)
	return digests
}
