package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/openapi"
)

// UpdateFlags start a server without the admission plugins that judge an update by other objects.
var UpdateFlags = []string{
	"--disable-admission-plugins", "PersistentVolumeClaimResize,DefaultStorageClass,DefaultIngressClass",
}

// trials numbers the objects that are stored, so that none meets another.
var trials atomic.Int64

// UpdateCRD reads the CRD of the custom resources among the updates, from the folder of their fixtures.
func UpdateCRD(dir string) (json.RawMessage, *openapi.Document, error) {
	objects, err := Objects(filepath.Join(dir, "database-crd.yaml"))
	if err != nil {
		return nil, nil, err
	}
	doc, err := openapi.Parse("database-crd.yaml", objects[0])
	return objects[0], doc, err
}

// NewUpdateAsker installs that CRD, and returns an Asker. The server is to be started with UpdateFlags.
func NewUpdateAsker(ctx context.Context, server *apiserver.Server, dir string) (*Asker, error) {
	crd, crds, err := UpdateCRD(dir)
	if err != nil {
		return nil, err
	}
	_, err = server.Do(ctx, http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
	if err != nil {
		return nil, err
	}
	time.Sleep(5 * time.Second) // A server delays each create until the CRD has been established for so long.
	return NewAsker(ctx, server, crds)
}

// AskUpdates stores each old object, and applies the new one over it as a dry run, in both of kubectl's ways.
// There is no verdict where either object is refused as a create. Claims are marked as bound.
func (a *Asker) AskUpdates(ctx context.Context, updates []Update) error {
	var group errgroup.Group
	group.SetLimit(4)
	var fixed []*Update
	for i := range updates {
		u := &updates[i]
		if makesServerDial(u.Old) {
			return fmt.Errorf("%s: a server that stored this object would call the address in it", u.Edit)
		}
		if hasFixedName(parse(u.Old).Get("kind").Str()) {
			fixed = append(fixed, u)
		} else {
			group.Go(func() error { return a.askUpdate(ctx, u) })
		}
	}
	err := group.Wait()
	for i := 0; i < len(fixed) && err == nil; i++ {
		err = a.askUpdate(ctx, fixed[i])
	}
	return err
}

// hasFixedName picks the kinds of which two copies would clash, by name or by address.
func hasFixedName(kind string) bool {
	return slices.Contains([]string{"CustomResourceDefinition", "IPAddress", "Service"}, kind)
}

func (a *Asker) askUpdate(ctx context.Context, u *Update) error {
	for _, way := range []string{serverSide, clientSide} {
		answer, err := a.try(ctx, u, way)
		if err != nil {
			// Some old servers panic on odd input and close the connection. One that is really gone fails here too.
			_, err = a.server.Do(ctx, http.MethodGet, "/readyz", nil)
			return err
		}
		if answer.Verdict != "" {
			u.add(a.server.Release, way, answer)
		}
	}
	return nil
}

func (a *Asker) try(ctx context.Context, u *Update, way string) (Answer, error) {
	var old, updated unstructured.Unstructured
	if err := old.UnmarshalJSON(u.Old); err != nil {
		return Answer{}, err
	}
	if err := updated.UnmarshalJSON(u.New); err != nil {
		return Answer{}, err
	}
	a.setApart(&old, &updated)
	created, err := a.ask(ctx, encoded(&updated))
	if err != nil || created.Verdict != "accepted" {
		return Answer{}, err
	}
	collection := a.collection(parse(encoded(&old)))
	path := collection + "/" + old.GetName()
	var stored apiserver.Response
	if way == serverSide {
		stored, err = a.server.Patch(ctx, path+"?fieldManager=kubectl", types.ApplyPatchType, encoded(&old))
	} else {
		stored, err = a.server.Do(ctx, http.MethodPost, collection, withLastApplied(&old))
	}
	if err != nil || stored.Status != http.StatusCreated {
		return Answer{}, err
	}
	defer a.remove(ctx, path)
	stored, err = a.settle(ctx, path, stored)
	if err != nil || stored.Status >= http.StatusBadRequest {
		return Answer{}, err
	}
	patchType, patch := types.ApplyPatchType, encoded(&updated)
	if way == clientSide {
		patchType, patch, err = threeWayPatch(&old, &updated, stored.Body)
		if err != nil {
			return Answer{Verdict: "rejected", Message: "kubectl cannot make a patch: " + err.Error()}, nil
		}
	}
	response, err := a.server.Patch(ctx, path+"?dryRun=All&fieldManager=kubectl", patchType, patch)
	answer := updateAnswer(response)
	answer.Stored, answer.Sent = stored.Body, encoded(&updated)
	return answer, err
}

// settle binds a claim as a controller would, and waits until a CRD is established.
func (a *Asker) settle(ctx context.Context, path string, stored apiserver.Response) (_ apiserver.Response, err error) {
	switch object := parse(stored.Body); object.Get("kind").Str() {
	case "PersistentVolumeClaim":
		status := fmt.Sprintf(`"phase":"Bound","capacity":%s`, object.At("spec", "resources", "requests").JSON())
		if class := object.At("spec", "volumeAttributesClassName"); class != nil {
			status += fmt.Sprintf(`,"currentVolumeAttributesClassName":%s`, class.JSON())
		}
		return a.server.Patch(ctx, path+"/status", types.MergePatchType, []byte(`{"status":{`+status+`}}`))
	case "CustomResourceDefinition":
		for try := 0; try < 50 && err == nil && !bytes.Contains(stored.Body, []byte(`"InitialNamesAccepted"`)); try++ {
			time.Sleep(20 * time.Millisecond)
			stored, err = a.server.Do(ctx, http.MethodGet, path, nil)
		}
	}
	return stored, err
}

func updateAnswer(response apiserver.Response) Answer {
	if response.Status == http.StatusOK {
		return Answer{Verdict: "accepted"}
	}
	var status struct{ Message string }
	_ = json.Unmarshal(response.Body, &status) // A 404 may be plain text.
	refusals := []int{http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusInternalServerError}
	if slices.Contains(refusals, response.Status) && !dependsOnCluster(status.Message) {
		return Answer{Verdict: "rejected", Message: status.Message}
	}
	return Answer{}
}

// setApart gives a pair a namespace or a name of its own.
func (a *Asker) setApart(pair ...*unstructured.Unstructured) {
	own := fmt.Sprintf("trial-%d", trials.Add(1))
	for _, object := range pair {
		before := a.collection(parse(encoded(object)))
		object.SetNamespace(own)
		if a.collection(parse(encoded(object))) != before {
			continue
		}
		object.SetNamespace("")
		if !hasFixedName(object.GetKind()) {
			object.SetName(own)
		}
	}
}

// remove deletes what it can. What stays only costs a later trial its verdict.
func (a *Asker) remove(ctx context.Context, path string) {
	_, _ = a.server.Do(ctx, http.MethodDelete, path+"?gracePeriodSeconds=0", nil)
	_, _ = a.server.Patch(ctx, path, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`))
}

func encoded(object *unstructured.Unstructured) []byte {
	data, _ := object.MarshalJSON() // It was decoded from JSON.
	return data
}

func withLastApplied(object *unstructured.Unstructured) []byte {
	annotated, annotations := object.DeepCopy(), object.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations[corev1.LastAppliedConfigAnnotation] = string(encoded(object))
	annotated.SetAnnotations(annotations)
	return encoded(annotated)
}

// threeWayPatch makes the patch of kubectl apply, with the functions that kubectl uses.
func threeWayPatch(old, updated *unstructured.Unstructured, live []byte) (_ types.PatchType, _ []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil { // As for a null in a list.
			err = fmt.Errorf("%v", cause)
		}
	}()
	if !scheme.Scheme.Recognizes(updated.GroupVersionKind()) {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(encoded(old), withLastApplied(updated), live)
		return types.MergePatchType, patch, err
	}
	typed, err := scheme.Scheme.New(updated.GroupVersionKind())
	if err != nil {
		return "", nil, err
	}
	meta, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(encoded(old), withLastApplied(updated), live, meta, true)
	return types.StrategicMergePatchType, patch, err
}
