package conformance

import (
	"context"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// alphaGates are those without which some kind is not served, or loses a field that the fixtures have.
var alphaGates = strings.Fields(`ClusterTrustBundle CoordinatedLeaderElection DynamicResourceAllocation DRADeviceTaints
	DRAControlPlaneController DRAPartitionableDevices PodCertificateRequest StorageVersionMigrator MultiCIDRRangeAllocator`)

// AlphaFlags make a server serve the kinds that are off by default.
func AlphaFlags(release finding.Release) []string {
	flags := []string{"--runtime-config=api/all=true"}
	for _, name := range alphaGates {
		if gate, _ := catalog.Embedded().Gate(name); (gate.Settable &^ gate.On).Has(release) && catalog.At(gate.Stages, release) != "" {
			flags = append(flags, "--feature-gates="+name+"=true")
		}
	}
	return flags
}

// CompareAlpha is Compare for servers that had AlphaFlags.
func CompareAlpha(ctx context.Context, records []Record) (*Score, error) {
	options := check.Options{RuntimeConfig: map[string]bool{"api/all": true}, FeatureGates: map[string]bool{}}
	for _, name := range alphaGates {
		options.FeatureGates[name] = true
	}
	return compare(ctx, records, options)
}
