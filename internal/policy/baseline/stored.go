package baseline

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// storedKeys lists the other keys under which a baseline of version 1 may have a finding. What users have stored must
// keep working, and earlier releases of kubelore wrote these:
//
//   - the names that a rendering gave the object, in place of those in its file;
//   - the file that the object came from, in place of the patch that caused the finding;
//   - for the rules that ask Kubernetes' libraries, a path that ends at the first dot of a missing key.
func (b *Baseline) storedKeys(f *finding.Finding) []finding.Key {
	rendered, written := b.keyOf(f), b.keyOf(f)
	rendered.Namespace, rendered.Name = f.Namespace, f.Name
	written.File = b.nameOf(f.AsWritten().File)
	keys := []finding.Key{rendered, written}
	if slices.Contains([]string{finding.RuleInvalidCRD, finding.RuleMissingField, finding.RuleCustomRule}, f.Rule) {
		for _, path := range f.Path.Clipped() {
			rendered.Path, written.Path = path, path
			keys = append(keys, rendered, written)
		}
	}
	return keys
}
