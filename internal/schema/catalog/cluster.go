package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
)

// Cluster is every release of the catalog, with the flags that make it differ from the default.
type Cluster struct {
	Catalog *Catalog

	// Patches has the patch number of each release that is not at its newest. It may not change once the cluster is used.
	Patches map[finding.Release]int

	gateFlags, apiFlags map[string]bool
	gates               sync.Map // name → GateState
}

// GateState is where a feature gate is on. It is taken to be on where that is Unknown.
type GateState struct{ On, Unknown finding.Releases }

// NewCluster takes the settings of kube-apiserver's --feature-gates and --runtime-config.
func NewCluster(c *Catalog, featureGates, runtimeConfig map[string]bool) (*Cluster, error) {
	for _, name := range slices.Sorted(maps.Keys(featureGates)) {
		if _, listed := c.Gate(name); listed || name == "AllAlpha" || name == "AllBeta" {
			continue
		}
		if names := c.GateNames(); !slices.Contains(names, name) {
			return nil, fmt.Errorf("no release has the feature gate %q%s", name, suggest.Hint(name, names))
		}
	}
	if len(runtimeConfig) > 0 {
		var known []string
		for _, a := range c.APIs {
			known = append(known, apiKeys(a)...)
		}
		for _, key := range slices.Sorted(maps.Keys(runtimeConfig)) {
			if !slices.Contains(known, key) {
				return nil, fmt.Errorf("no release has the API %q%s", key, suggest.Hint(key, known))
			}
		}
	}
	return &Cluster{Catalog: c, gateFlags: maps.Clone(featureGates), apiFlags: maps.Clone(runtimeConfig)}, nil
}

// Gate says where a feature gate is on. One that the catalog lacks is off, or unknown in an inferred release.
func (c *Cluster) Gate(name string) GateState {
	if cached, ok := c.gates.Load(name); ok {
		return cached.(GateState)
	}
	known, _ := c.Catalog.Gate(name)
	gate := GateState{On: c.asPatched(name, known.On), Unknown: c.Catalog.FromGo &^ known.On}
	apply := func(flag string, in finding.Releases) {
		if on, ok := c.gateFlags[flag]; ok {
			gate.On, gate.Unknown = gate.On&^in, gate.Unknown&^in
			if on {
				gate.On |= in
			}
		}
	}
	for _, stage := range known.Stages {
		apply("All"+strings.ToUpper(stage.Value[:1])+stage.Value[1:], stage.In)
	}
	apply(name, known.Settable|gate.Unknown)
	gate.On |= gate.Unknown
	c.gates.Store(name, gate)
	return gate
}

// Served is the releases that serve an API.
func (c *Cluster) Served(a *API) finding.Releases {
	served := a.On
	if len(c.apiFlags) == 0 && len(c.gateFlags) == 0 {
		return served
	}
	for _, key := range apiKeys(a) {
		if on, ok := c.apiFlags[key]; ok {
			served = 0
			if on {
				served = a.Present()
			}
		}
	}
	if gate := APIGate(a); gate != "" {
		served &= c.Gate(gate).On
	}
	return served
}

// Discovery lists what a release serves, each as group/version and as group/version/Kind.
func (c *Cluster) Discovery(release finding.Release) []string {
	release = min(release, c.Catalog.All.Newest())
	var names []string
	for _, api := range c.Catalog.APIs {
		if c.Served(api).Has(release) {
			names = append(names, api.APIVersion, api.APIVersion+"/"+api.Kind)
		}
	}
	return names
}

// apiKeys lists the --runtime-config keys that cover an API, weakest first.
func apiKeys(a *API) []string {
	group, version := a.GroupVersion()
	stage := "api/ga"
	if strings.Contains(version, "alpha") {
		stage = "api/alpha"
	} else if strings.Contains(version, "beta") {
		stage = "api/beta"
	}
	if group == "" {
		return []string{"api/all", stage, "api/v1", "/v1", "v1", "/v1/" + a.Plural}
	}
	return []string{"api/all", stage, a.APIVersion, a.APIVersion + "/" + a.Plural}
}

// APIGate names the feature gate without which an API is not served even if it is switched on.
func APIGate(a *API) string {
	switch a.Kind {
	case "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding":
		return "ValidatingAdmissionPolicy"
	case "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding":
		return "MutatingAdmissionPolicy"
	case "ClusterTrustBundle", "PodCertificateRequest":
		return a.Kind
	case "LeaseCandidate":
		return "CoordinatedLeaderElection"
	case "Workload", "PodGroup":
		return "GenericWorkload"
	}
	if strings.HasPrefix(a.APIVersion, "resource.k8s.io/") {
		return "DynamicResourceAllocation"
	}
	return ""
}
