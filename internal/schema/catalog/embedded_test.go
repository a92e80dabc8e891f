package catalog_test

import (
	"fmt"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/catalog"
)

func TestLatestHasItsOwnFile(t *testing.T) {
	if catalog.Inferred().Has(catalog.Latest()) || catalog.Inferred()&catalog.Embedded().Measured != 0 {
		t.Errorf("latest is %s, inferred %s, measured %s", catalog.Latest(), catalog.Inferred(), catalog.Embedded().Measured)
	}
}

func ExampleDocument() {
	doc, err := catalog.Document(34)
	if err != nil {
		fmt.Println(err)
		return
	}
	policy := doc.Kind("v1", "Pod").Schema().Property("spec").Property("restartPolicy")
	fmt.Printf("%s %s\n", policy.Type(), policy.Enum())
	// Output: string ["Always" "Never" "OnFailure"]
}

func ExampleLifecycleOf() {
	life, _ := catalog.LifecycleOf("batch/v1beta1", "CronJob", 34)
	fmt.Println("served by", life.Served, "and deprecated in", life.Deprecated, "for", life.ReplacementAPIVersion)
	// Output: served by 1.10-1.24 and deprecated in 1.21-1.24 for batch/v1
}

// Upstream often marks a field with its gate only some releases after both arrived.
func TestAGatedFieldHasItsGateInEveryReleaseWhereThatIsOff(t *testing.T) {
	excused := map[string]string{
		"io.k8s.api.core.v1.Probe.grpc":                                "a 1.23 server keeps it with the gate off",
		"io.k8s.api.coordination.v1alpha2.LeaseCandidateSpec.strategy": "the whole kind needs the gate",
	}
	for release := range (catalog.Releases() &^ catalog.Inferred()).All() {
		doc, _ := catalog.Document(release)
		for _, definition := range doc.DefinitionNames() {
			for property := range doc.Definition(definition).Properties() {
				var isGuarded bool
				var isOff []string
				for _, gate := range catalog.FieldGates(definition, property) {
					isGuarded = isGuarded || gate.Guards.Has(release)
					if catalog.GateStage(gate.Name, release) == "alpha" && !gate.On.Has(release) {
						isOff = append(isOff, gate.Name)
					}
				}
				if field := definition + "." + property; !isGuarded && isOff != nil && excused[field] == "" {
					t.Errorf("%s has no gate in %s, where %s is off", field, release, isOff)
				}
			}
		}
	}
}
