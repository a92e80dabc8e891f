package upgrade_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func objectsIn(t *testing.T, text []byte) []*edit.Item {
	t.Helper()
	file, err := edit.Open(text)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(file.Items, func(it *edit.Item) bool { return it.Class != manifest.Object })
}

// sent is the object with its type, in the default namespace.
func sent(it *edit.Item) []byte {
	d := it.Draft()
	d.Root.Get("metadata").Take("namespace")
	if d.Root.Get("kind") == nil {
		d.Root.Put("apiVersion", edit.String(it.APIVersion))
		d.Root.Put("kind", edit.String(it.Kind))
	}
	return d.JSON()
}

func collection(it *edit.Item) string {
	api, path := catalog.Embedded().API(it.APIVersion, it.Kind), "/apis/"+it.APIVersion
	if it.APIVersion == "v1" {
		path = "/api/v1"
	}
	if api.Namespaced {
		path += "/namespaces/default"
	}
	return path + "/" + api.Plural
}

func ask(t *testing.T, server *apiserver.Server, method, path string, body []byte) *tree.Node {
	t.Helper()
	response, err := server.Do(t.Context(), method, path, body)
	if err != nil || response.Status >= 300 {
		t.Errorf("%s %s: %d %v: %s", method, path, response.Status, err, response.Body)
		return &tree.Node{}
	}
	docs, err := tree.ParseAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return docs[0].Root
}

// copyOf copies files and folders, and returns the manifests among the copies with their content.
func copyOf(t *testing.T, sources ...string) (inputs []*object.File, content map[string][]byte) {
	content = map[string][]byte{}
	for _, source := range sources {
		dir := t.TempDir()
		err := filepath.WalkDir(source, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path)) {
				return err
			}
			name := filepath.Join(dir, strings.ReplaceAll(strings.TrimPrefix(path, filepath.Dir(source)), string(filepath.Separator), "_"))
			content[name], err = os.ReadFile(path)
			inputs = append(inputs, object.NewFile(name, content[name]))
			return errors.Join(err, os.WriteFile(name, content[name], 0o600))
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return inputs, content
}

func TestAServerAcceptsWhatIsWritten(t *testing.T) {
	server := testenv.Server(t, 34)
	t.Run("ours", func(t *testing.T) {
		sources := []string{testenv.Root(t, "examples", "legacy")}
		for _, name := range fixtures {
			sources = append(sources, testenv.Data(t, "upgrade", name+".yaml"))
		}
		writeAndAsk(t, server, sources...)
	})
	t.Run("public", func(t *testing.T) {
		shared := testenv.Shared(t, "manifests")
		writeAndAsk(t, server, filepath.Join(shared, "examples-2017"), filepath.Join(shared, "kube-prometheus-0.1"), filepath.Join(shared, "authored", "legacy.yaml"))
	})
	// Last, as it stores a CRD whose name the others may use.
	t.Run("a converted CRD prunes nothing", func(t *testing.T) {
		fixed, _ := rewrite(t, 15, 34, fixture(t, "definitions"))
		objects := objectsIn(t, fixed)
		definition, gadget := objects[1], objects[len(objects)-1]
		ask(t, server, http.MethodPost, collection(definition), sent(definition))
		const gadgets = "/apis/example.com/v2/gadgets"
		for range 100 {
			if response, _ := server.Do(t.Context(), http.MethodGet, gadgets, nil); response.Status == http.StatusOK {
				break
			}
			time.Sleep(100 * time.Millisecond)
		}
		stored := ask(t, server, http.MethodPost, gadgets+"?dryRun=All", sent(gadget))
		if diff := cmp.Diff(behaviour(t, gadget.Root), behaviour(t, stored)); diff != "" {
			t.Errorf("(-sent +stored):\n%s", diff)
		}
	})
}

func writeAndAsk(t *testing.T, server *apiserver.Server, sources ...string) {
	inputs, before := copyOf(t, sources...)
	report, _, err := plan(t, 15, 34, inputs...).Write(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rewritten, comments := 0, 0
	for _, path := range report.Written {
		after, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, comment := range regexp.MustCompile(`(?m)(^|\s)#.*`).FindAllString(string(before[path]), -1) {
			comments++
			if !strings.Contains(string(after), strings.TrimSpace(comment)) {
				t.Errorf("%s lost %q", path, comment)
			}
		}
		old := objectsIn(t, before[path])
		for i, it := range objectsIn(t, after) {
			if string(it.Root.JSON()) != string(old[i].Root.JSON()) {
				rewritten++
				ask(t, server, http.MethodPost, collection(it)+"?dryRun=All&fieldValidation=Strict", sent(it))
			}
		}
	}
	for _, o := range report.Objects {
		if o.BlockedFrom != 0 && len(o.Decisions) == 0 {
			t.Errorf("%s:%d still blocks, without a reason", o.File, o.Line)
		}
	}
	for i, file := range inputs {
		after, err := os.ReadFile(file.Name)
		if err != nil {
			t.Fatal(err)
		}
		inputs[i] = file.With(after)
	}
	if again := plan(t, 15, 34, inputs...); len(again.Edits) > 0 || rewritten == 0 {
		t.Errorf("rewrote %d objects, and a second run would edit %d files", rewritten, len(again.Edits))
	}
	t.Logf("%d objects rewritten in %d files, %d comments, %d of %d objects still block", rewritten, len(report.Written), comments, report.Blocking, len(report.Objects))
}

// A server that has both versions is the judge of behaviour: the old form, stored and read
// back in the new version, must equal the new form with the server's defaults.
func TestBehaviourIsKept(t *testing.T) {
	for release, names := range map[finding.Release][]string{17: {"workloads"}, 21: {"network", "cluster"}, 24: {"autoscaling"}} {
		t.Run(release.String(), func(t *testing.T) {
			var server *apiserver.Server
			if release == 21 {
				server = testenv.Server(t, release)
			} else {
				server = optionalServer(t, release)
			}
			for _, name := range names {
				fixed, _ := rewrite(t, 15, 34, fixture(t, name))
				after := objectsIn(t, fixed)
				for i, old := range objectsIn(t, fixture(t, name)) {
					compareForms(t, server, old, after[i])
				}
			}
		})
	}
}

// optionalServer is for the releases that CI does not install.
func optionalServer(t *testing.T, release finding.Release) *apiserver.Server {
	var flags []string
	if release == 17 {
		flags = []string{"--runtime-config=apps/v1beta1=true,apps/v1beta2=true,extensions/v1beta1/deployments=true,extensions/v1beta1/daemonsets=true," +
			"extensions/v1beta1/replicasets=true,extensions/v1beta1/networkpolicies=true"}
	}
	server, err := apiserver.Start(t.Context(), release, flags...)
	if errors.Is(err, apiserver.ErrNotInstalled) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	return server
}

func compareForms(t *testing.T, server *apiserver.Server, old, fixed *edit.Item) {
	from, to := catalog.Embedded().API(old.APIVersion, old.Kind), catalog.Embedded().API(fixed.APIVersion, fixed.Kind)
	if from.On == 0 || !(from.Present() & to.On).Has(server.Release) || old.Name == "" {
		return
	}
	got := ask(t, server, http.MethodPost, collection(fixed)+"?dryRun=All", sent(fixed))
	var want *tree.Node
	if strings.HasSuffix(old.Kind, "WebhookConfiguration") || old.Kind == "APIService" {
		// A server would call these if they were stored. Their fields have the same names in both versions.
		want = ask(t, server, http.MethodPost, collection(old)+"?dryRun=All", sent(old))
	} else {
		ask(t, server, http.MethodPost, collection(old), sent(old))
		want = ask(t, server, http.MethodGet, collection(fixed)+"/"+old.Name, nil)
	}
	if diff := cmp.Diff(behaviour(t, want), behaviour(t, got)); diff != "" {
		t.Errorf("%s %s (-old +new):\n%s", old.Kind, old.Name, diff)
	}
}

func behaviour(t *testing.T, object *tree.Node) map[string]string {
	fields := map[string]string{}
	for _, entry := range object.Entries() {
		value := &entry
		if entry.Key == "metadata" {
			value = entry.Get("labels")
		}
		if value != nil && entry.Key != "status" && entry.Key != "apiVersion" {
			text, err := json.MarshalIndent(value.Value(), "", " ")
			if err != nil {
				t.Fatal(err)
			}
			// A server shows an old EndpointSlice's host in a field that cannot be written; nodeName is its successor.
			fields[entry.Key] = regexp.MustCompile(`"deprecatedTopology": \{\s*"kubernetes.io/hostname": ("[^"]*")\s*\}`).ReplaceAllString(string(text), `"nodeName": $1`)
		}
	}
	return fields
}
