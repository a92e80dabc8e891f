package conformance

import (
	"context"
	"path/filepath"

	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

// CompareRecorded scores one of the recorded sets in the shared folder, with the CRDs that its server had.
func CompareRecorded(ctx context.Context, shared, name string) (*Score, error) {
	var crds []*openapi.Document
	for _, path := range []string{"crds/gateway-api/v1.6.1", "manifests/kube-prometheus-0.18/manifests/setup"} {
		doc, err := new(source.Opener).Open(ctx, filepath.Join(shared, path))
		if err != nil {
			return nil, err
		}
		crds = append(crds, doc)
	}
	records, err := ReadRecords(filepath.Join(shared, "verdicts", name+".jsonl.gz"), shared)
	if err != nil {
		return nil, err
	}
	return Compare(ctx, records, openapi.Merge(crds...))
}
