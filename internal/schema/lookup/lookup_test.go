package lookup_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/openapi"
)

func TestFind(t *testing.T) {
	older, _ := catalog.Document(15)
	newer, _ := catalog.Document(30)
	for _, c := range []struct{ query, apiVersion, want string }{
		{"job", "", "batch/v1 Job"},
		{"Jobs.batch.spec.suspend", "", "batch/v1 Job.spec.suspend"},
		{"deploy", "", "apps/v1 Deployment"},
		{"deploy.extensions", "", "extensions/v1beta1 Deployment"},
		{"deployments.v1beta2.apps", "", "apps/v1beta2 Deployment"},
		{"hpa", "", "autoscaling/v2 HorizontalPodAutoscaler"},
		{"hpa", "v1", "autoscaling/v1 HorizontalPodAutoscaler"},
		{"ingress.networking.spec", "", "networking.k8s.io/v1 Ingress.spec"},
		{"po.spec.containers[0].image", "", "v1 Pod.spec.containers.image"},
		{"event", "v1", "v1 Event"},
		{"event", "", "events.core (v1 Event), events.events.k8s.io (events.k8s.io/v1 Event)"},
		{"job", "apps/v1", "it is in batch/v1"},
		{"deploymnet", "", "did you mean Deployment?"},
		{"job.spec.suspnd.x", "", `Job.spec has no field "suspnd"; did you mean suspend?`},
		{"deploy.spec.containers", "", "did you mean Deployment.spec.template.spec.containers?"},
		{".spec", "", `no kind is named ""`},
	} {
		if got := describe(c.query, c.apiVersion, older, newer); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.query, c.apiVersion, got, c.want)
		}
	}
}

func describe(query, apiVersion string, docs ...*openapi.Document) string {
	match, err := lookup.Find(query, apiVersion, docs...)
	if err == nil {
		_, err = lookup.Field(match.Kind, match.Path)
	}
	if err != nil {
		return err.Error()
	}
	return match.Kind.APIVersion() + " " + match.Kind.Name() + match.Path
}
