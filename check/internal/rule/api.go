package rule

import "github.com/kubelore/kubelore/finding"

// Rules about the API version and kind.
var (
	APIRemoved = &Rule{
		ID: finding.RuleAPIRemoved, Severity: finding.Error, Effect: Rejects, Cause: finding.APIGone, Release: 25,
		Summary: "The API version was removed",
		Help:    "Move to the replacement that the finding names. kubelore upgrade can rewrite the object.",
		Example: "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: web}\nspec: {minAvailable: 1}\n",
	}
	APITooNew = &Rule{
		ID: finding.RuleAPITooNew, Severity: finding.Error, Effect: Rejects, Cause: finding.TooNew, Release: 20,
		Summary: "The API version is not there yet",
		Help:    "Upgrade the cluster, or use the older version that the finding names.",
		Example: "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: web}\nspec: {minAvailable: 1}\n",
	}
	APIDisabled = &Rule{
		ID: finding.RuleAPIDisabled, Severity: finding.Error, Effect: Rejects, Cause: finding.APIGone, Release: 32,
		Summary: "The API version is switched off",
		Help:    "Alpha APIs, and betas added since 1.24, are off by default. Describe a cluster that has them on with --runtime-config and --feature-gates.",
		Example: "apiVersion: networking.k8s.io/v1beta1\nkind: ServiceCIDR\nmetadata: {name: extra}\nspec: {cidrs: [10.1.0.0/16]}\n",
	}
	APIUnknown = &Rule{
		ID: finding.RuleAPIUnknown, Severity: finding.Error, Effect: Rejects,
		Summary: "No release has this kind in this API version",
		Help:    "The group is a built-in one, or is defined by a CRD, so the kind or the version is misspelt.",
		Example: "apiVersion: apps/v1\nkind: Deploymnet\nmetadata: {name: web}\n",
	}
	APIDeprecated = &Rule{
		ID: finding.RuleAPIDeprecated, Severity: finding.Warning, Cause: finding.Deprecated, Release: 22,
		Summary: "The API version is deprecated",
		Help:    "It still works. Move to the replacement before it is removed.",
		Example: "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: web}\nspec: {minAvailable: 1}\n",
	}
	AppliedWithOldAPI = &Rule{
		ID: finding.RuleAppliedWithOldAPI, Severity: finding.Warning, Cause: finding.Deprecated, Release: 25,
		Summary: "An exported object was last written through an old API version",
		Help:    "A server shows an object in the version that is asked for. Its last-applied annotation or managedFields show what its owner sends.",
		Example: "apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata:\n  name: web\n  managedFields:\n  - {manager: helm, operation: Update, apiVersion: policy/v1beta1}\n",
	}
)
