package openapi

// Digests stands in for the text of a schema that holds only facts. It is enough to say that the text changed.
type Digests struct {
	Title   uint32       `json:"title,omitempty"`
	Example uint32       `json:"example,omitempty"`
	Rules   []RuleDigest `json:"rules,omitempty"`

	Facts RuleFacts `json:"-"` // may be nil
}

// RuleFacts knows what some CEL rules state.
type RuleFacts interface {
	// Sentences words a rule's constraints, without capitals or full stops. It returns nil if they are not known.
	Sentences(rule uint32) []string
}

// Sentences words the constraints of one of the rules, if they are known.
func (d Digests) Sentences(rule uint32) []string {
	if d.Facts == nil {
		return nil
	}
	return d.Facts.Sentences(rule)
}

// RuleDigest stands in for a CEL rule.
type RuleDigest struct {
	Rule    uint32 `json:"r"`
	Message uint32 `json:"m,omitempty"` // of all that words its failure
}

// Digested returns the digests that r has in place of its text, or makes them from the text.
func (r *Rare) Digested() Digests {
	if r.Digests != nil {
		return *r.Digests
	}
	d := Digests{Title: Digest(r.Title), Example: Digest(r.Example)}
	for _, rule := range r.Rules {
		if rule.OptionalOldSelf {
			rule.Rule += "\x00optionalOldSelf"
		}
		wording := rule.Message + rule.MessageExpression + rule.Reason + rule.FieldPath
		d.Rules = append(d.Rules, RuleDigest{Digest(rule.Rule), Digest(wording)})
	}
	return d
}

// HidesRules reports whether the place has CEL rules of which only digests are known.
func (d *SchemaData) HidesRules() bool {
	return d.Rare != nil && d.Rare.Digests != nil && len(d.Rare.Digests.Rules) > 0
}

// KindDigests stands in for the text in the settings of a kind that holds only facts.
type KindDigests struct {
	Warning uint32 `json:"warning,omitempty"`
	Columns uint32 `json:"columns,omitempty"`
}

// Digested returns the digests that k has in place of its text, or makes them from the text.
func (k *KindData) Digested() KindDigests {
	if k.Digests != nil {
		return *k.Digests
	}
	return KindDigests{Warning: Digest(k.DeprecationWarning), Columns: Digest(k.Columns)}
}
