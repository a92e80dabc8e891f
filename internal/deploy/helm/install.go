package helm

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

const cannotWork = "cannot-work"

// earlyResources finds the resources whose CRD is among the templates. Helm looks every kind up before it creates anything.
func (h *runner) earlyResources(objects []*rendered.Object) (faults []rendered.Fault) {
	for _, crd := range objects {
		group, kind := crd.Spec("group").Str(), crd.Spec("names", "kind").Str()
		isKind := func(name string) bool { return strings.HasPrefix(name, group+"/") && strings.HasSuffix(name, "/"+kind) }
		// A chart that first asks whether the group is there leaves the resource out of a first install.
		isAsked := func(name string) bool { return strings.Contains(name, group) }
		if crd.Kind != "CustomResourceDefinition" || !isTemplate(crd.Source) ||
			slices.ContainsFunc(h.ownAPIs, isKind) || slices.ContainsFunc(h.conditions, isAsked) {
			continue
		}
		i := slices.IndexFunc(objects, func(o *rendered.Object) bool {
			return isKind(o.APIVersion+"/"+o.Kind) && o.Releases&crd.Releases != 0 &&
				o.Root().At("metadata", "annotations", "helm.sh/hook") == nil
		})
		if i >= 0 {
			faults = append(faults, rendered.Fault{
				Place: objects[i].At(objects[i].Root().Get("kind")), Rule: cannotWork, Of: objects[i],
				Message: fmt.Sprintf("a first helm install fails, since the CRD of %s is a template of the same chart, %s", kind, crd.Source),
				Help:    "Helm looks up every kind before it creates anything. Move the CRD to crds/, or to a chart of its own.",
			})
		}
	}
	return faults
}

// mostInSecret is what the Secret in which Helm records a release can hold.
const mostInSecret = 1 << 20

// largeRecord finds a release that Helm cannot record. A record has the chart's own files and all that they render,
// as JSON that is compressed and then put in base64.
func (h *runner) largeRecord(manifest []document) []rendered.Fault {
	total := h.ownBytes
	for _, doc := range manifest {
		total += len(doc.text)
	}
	if total < mostInSecret/2 {
		return nil
	}
	var record bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&record, gzip.BestCompression) // The level is valid.
	encoder := json.NewEncoder(zipper)
	ignored := h.ignoredFiles()
	largest, largestSize := "", 0
	err := eachFile(h.Chart, h.fenceOf(h.parts[0]), func(relative string, file io.Reader) error {
		if !isRecorded(relative) || ignored.Cover(filepath.Join(h.Chart, relative)) {
			return nil
		}
		data, err := readLimited(file)
		if len(data) > largestSize {
			largest, largestSize = relative, len(data)
		}
		if err != nil {
			return err
		}
		return encoder.Encode(data)
	})
	for i := 0; i < len(manifest) && err == nil; i++ {
		if isTemplate(manifest[i].source) {
			err = encoder.Encode(string(manifest[i].text))
		}
	}
	if err != nil || zipper.Close() != nil { // Helm has just read the same files.
		return nil
	}
	size := base64.StdEncoding.EncodedLen(record.Len())
	if size <= mostInSecret {
		return nil
	}
	return []rendered.Fault{{
		Place: h.home(), Rule: cannotWork,
		Message: fmt.Sprintf("helm install fails, since its record of the release needs about %d KiB, and a Secret holds %d KiB", size>>10, mostInSecret>>10),
		Help: fmt.Sprintf("The record has the chart's files and all that they render. The largest file is %s, with %d KiB; .helmignore leaves files out.",
			filepath.ToSlash(largest), largestSize>>10),
	}}
}

// isRecorded leaves out subcharts, of which a record has only the output, and the files that it has in another form.
func isRecorded(relative string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(relative), "/")
	return first != "charts" && first != "values.yaml"
}

// ignoredFiles is empty for a chart without a usable .helmignore.
func (h *runner) ignoredFiles() (ignored walk.Patterns) {
	if text, err := os.ReadFile(filepath.Join(h.Chart, ".helmignore")); err == nil {
		ignored, _ = walk.NewPatterns(h.Chart, strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n"))
	}
	return ignored
}
