package helm

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
)

// earlyResources finds the resources whose CRD is among the templates. Helm looks every kind up before it creates anything.
func (r *renderer) earlyResources(objects []*object.Object) (faults []object.Fault) {
	for _, crd := range objects {
		if crd.Kind != "CustomResourceDefinition" || slices.Contains(r.crds, crd) {
			continue
		}
		group, kind := crd.Spec("group").Str(), crd.Spec("names", "kind").Str()
		isKind := func(name string) bool { return strings.HasPrefix(name, group+"/") && strings.HasSuffix(name, "/"+kind) }
		i := slices.IndexFunc(objects, func(o *object.Object) bool {
			return isKind(o.APIVersion+"/"+o.Kind) && o.Releases&crd.Releases != 0 &&
				o.Root().At("metadata", "annotations", "helm.sh/hook") == nil
		})
		if i >= 0 && !slices.ContainsFunc(r.ownAPIs(), isKind) && !r.asksFor(group) {
			faults = append(faults, object.Fault{
				Place: objects[i].At(objects[i].Root().Get("kind")), Rule: finding.RuleCannotWork, Of: objects[i],
				Message: fmt.Sprintf("a first helm install fails, since the CRD of %s is a template of the same chart, %s", kind, crd.Source),
				Help:    "Helm looks up every kind before it creates anything. Move the CRD to crds/, or to a chart of its own.",
			})
		}
	}
	return faults
}

// asksFor reports whether a template asks the cluster about a group. It then leaves its resources out of a first install.
func (r *renderer) asksFor(group string) bool {
	isQuestion := func(line string) bool {
		return strings.Contains(line, group) && (strings.Contains(line, "APIVersions") || strings.Contains(line, "lookup "))
	}
	for _, t := range r.templates {
		if t.isExecutable() && slices.ContainsFunc(t.lines(), isQuestion) {
			return true
		}
	}
	return false
}

// mostInSecret is what the Secret in which Helm records a release can hold.
const mostInSecret = 1 << 20

// largeRecord finds a Helm release that Helm cannot record. A record has the chart's own files and all that they render,
// as JSON that is compressed and then put in base64. Of subcharts it has only the output.
func (r *renderer) largeRecord(manifest []document) []object.Fault {
	recorded := slices.DeleteFunc(slices.Clone(r.chart.Raw), func(file *common.File) bool { return file.Name == ValuesFile })
	total, largest := 0, recorded[0]
	for _, file := range recorded {
		total += len(file.Data)
		if len(file.Data) > len(largest.Data) {
			largest = file
		}
	}
	for _, d := range manifest {
		total += len(d.text)
	}
	if total < mostInSecret/2 {
		return nil
	}
	size := recordSize(recorded, manifest)
	if size <= mostInSecret {
		return nil
	}
	return []object.Fault{{
		Place: r.home(), Rule: finding.RuleCannotWork,
		Message: fmt.Sprintf("helm install fails, since its record of the release needs about %d KiB, and a Secret holds %d KiB", size>>10, mostInSecret>>10),
		Help: fmt.Sprintf("The record has the chart's files and all that they render. The largest file is %s, with %d KiB; .helmignore leaves files out.",
			largest.Name, len(largest.Data)>>10),
	}}
}

// recordSize tries the fastest compression first, since most records fit even so, and Helm's takes ten times as long.
func recordSize(files []*common.File, manifest []document) (size int) {
	for _, level := range []int{gzip.BestSpeed, gzip.BestCompression} {
		// The level is valid, and bytes and strings can always be encoded into memory.
		var record bytes.Buffer
		zipper, _ := gzip.NewWriterLevel(&record, level)
		encoder := json.NewEncoder(zipper)
		for _, file := range files {
			_ = encoder.Encode(file.Data)
		}
		for _, d := range manifest {
			_ = encoder.Encode(d.text)
		}
		_ = zipper.Close()
		if size = base64.StdEncoding.EncodedLen(record.Len()); size <= mostInSecret {
			break
		}
	}
	return size
}
