package gather_test

import (
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/input/gather"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// objects has each as JSON by kind and name, without the labels by which Flux knows its own.
func objects(t *testing.T, text []byte) map[string]any {
	t.Helper()
	all := map[string]any{}
	for _, e := range manifest.ReadAll(text) {
		if e.Class != manifest.Object {
			t.Fatalf("this is no object:\n%s", text)
		}
		object, _ := e.Root.Value().(map[string]any)
		metadata, _ := object["metadata"].(map[string]any)
		labels, _ := metadata["labels"].(map[string]any)
		maps.DeleteFunc(labels, func(key string, _ any) bool { return strings.HasPrefix(key, "kustomize.toolkit.fluxcd.io/name") })
		if len(labels) == 0 {
			delete(metadata, "labels")
		}
		all[e.Kind+" "+e.Name] = object
	}
	return all
}

// TestKustomizationsComeOutAsFromFlux gives the same Kustomizations to flux build, which needs no cluster for a dry run.
func TestKustomizationsComeOutAsFromFlux(t *testing.T) {
	flux := testenv.Program(t, "flux")
	archive, err := txtar.ParseFile(testenv.Data(t, "repository", "flux.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	const variables = `postBuild: {substitute: {APP: orders, REPLICAS: "3", PULL: Never, DOMAIN: a.b.example, PORT: "80"}}`
	for name, spec := range map[string]string{
		"apps/shop/overlay": `targetNamespace: shop, namePrefix: prod-, nameSuffix: -one, components: [../../../components/storage],
			images: [{name: web, newName: other/web, newTag: "2.0"}], commonMetadata: {labels: {team: a}, annotations: {b: c}},
			patches: [{target: {kind: Deployment}, patch: '[{"op": "add", "path": "/spec/paused", "value": true}]'}], ` + variables,
		"apps/shop/base": "targetNamespace: bare",
		"apps/plain":     "targetNamespace: plain, " + variables,
		"apps":           "namePrefix: all-, " + variables,
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			files := []txtar.File{{Name: "cluster.yaml", Data: []byte(`{apiVersion: kustomize.toolkit.fluxcd.io/v1,
				kind: Kustomization, metadata: {name: it, namespace: flux-system},
				spec: {interval: 1h, prune: true, sourceRef: {kind: GitRepository, name: flux-system}, path: ./` + name + ", " + spec + "}}")}}
			files[0].Data = []byte("---\n" + strings.ReplaceAll(string(files[0].Data), "\t", " "))
			for _, file := range archive.Files {
				if strings.HasPrefix(file.Name, "components/storage") || strings.HasPrefix(file.Name, "apps/") && wanted(name, file.Name) {
					files = append(files, file)
				}
			}
			folder, err := txtar.FS(&txtar.Archive{Files: files})
			if err = errors.Join(err, os.CopyFS(".", folder)); err != nil {
				t.Fatal(err)
			}
			if err := os.Mkdir(".git", 0o700); err != nil {
				t.Fatal(err)
			}
			cmd := exec.CommandContext(t.Context(), flux, "build", "kustomization", "it", "--dry-run", "--kustomization-file=cluster.yaml", "--path="+name)
			cmd.Env = append(os.Environ(), "KUBECONFIG="+filepath.Join(t.TempDir(), "none"))
			want, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, want)
			}
			found, err := gather.Paths(t.Context(), []string{"cluster.yaml"}, gather.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var got []byte
			for _, stream := range found.Streams {
				if stream.Rendered != nil && stream.Open != nil {
					reader, _ := stream.Open() // It is in memory.
					text, _ := io.ReadAll(reader)
					got = append(append(got, "---\n"...), text...)
				}
			}
			if diff := cmp.Diff(objects(t, want), objects(t, got)); diff != "" || len(got) == 0 {
				t.Errorf("(-flux +ours):\n%s", diff)
			}
		})
	}
}

// wanted leaves out, of a build of all of apps, what would need helm or would be there twice.
func wanted(path, file string) bool {
	return path != "apps" || !strings.HasPrefix(file, "apps/releases") && !strings.HasPrefix(file, "apps/shop/overlay")
}
