package live

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	deployed "github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

const maxRelease = 128 << 20

// record is a Secret or ConfigMap in which Helm keeps one revision.
type record struct {
	object
	Data struct{ Release string }
}

// hook is an object of a release that Helm does not compare when it upgrades.
type hook struct{ release, kind, name string }

type revision struct {
	number          int
	namespace, name string
	encoded         string
	inSecret        bool
}

// helmReleases reads the newest deployed revision of each release. A failed upgrade can leave several marked so.
func (s *Survey) helmReleases(ctx context.Context) {
	newest := map[string]revision{}
	for _, store := range []string{"secrets", "configmaps"} {
		query := map[string][]string{"labelSelector": {"owner=helm,status=deployed"}}
		err := list(ctx, s.client, "/api/v1/"+store, query, func(r record) {
			number, _ := strconv.Atoi(r.Metadata.Labels["version"]) // Without one, it is the oldest.
			name := cmp.Or(r.Metadata.Labels["name"], r.Metadata.Name)
			found := revision{number, r.Metadata.Namespace, name, r.Data.Release, store == "secrets"}
			if key := found.namespace + "/" + found.name; number >= newest[key].number {
				newest[key] = found
			}
		})
		if err != nil {
			s.Unlisted = append(s.Unlisted, fmt.Sprintf("Helm releases in %s: %v", store, err))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(newest)) {
		r := newest[key]
		evidence := fmt.Sprintf("Helm release %s, revision %d", key, r.number)
		text, err := r.manifest()
		s.releases[key] = true
		if err != nil {
			s.Unlisted = append(s.Unlisted, fmt.Sprintf("%s: %v", evidence, err))
			s.unseenRelease(key, err.Error())
			continue
		}
		s.record(Written{Name: helmPrefix + key, Text: text, Role: deployed.Role{Walked: true}}, evidence)
		s.remember(r, text)
	}
	s.tillerReleases(ctx)
}

// helmPrefix opens the name of an input that is a release.
const helmPrefix = "helm:"

func (s *Survey) unseenRelease(key, reason string) {
	s.Unseen = append(s.Unseen, finding.Unseen{File: helmPrefix + key, What: "Helm release", Name: key, Reason: reason})
}

func (s *Survey) tillerReleases(ctx context.Context) {
	query := map[string][]string{"labelSelector": {"OWNER=TILLER,STATUS=DEPLOYED"}}
	// A failure to list ConfigMaps has been noted.
	_ = list(ctx, s.client, "/api/v1/configmaps", query, func(o object) {
		if key := o.Metadata.Namespace + "/" + o.Metadata.Labels["NAME"]; o.Metadata.Labels["OWNER"] == "TILLER" && !s.releases[key] {
			s.releases[key] = true
			s.unseenRelease(key, "its record is one of Helm 2")
		}
	})
}

// noteRelease lists as unseen the release to which an object says that it belongs, if no record of it was found.
func (s *Survey) noteRelease(o object) {
	name := o.Metadata.Annotations["meta.helm.sh/release-name"]
	if key := o.Metadata.Annotations["meta.helm.sh/release-namespace"] + "/" + name; name != "" && !s.releases[key] {
		s.releases[key] = true
		s.unseenRelease(key, "no deployed record of it was found in a Secret or a ConfigMap; it may be kept in a database")
	}
}

// isInHelm reports whether a release's record says all that an entry of managedFields could. It outranks an entry of
// Helm's, which keeps its old API version through an upgrade that changes nothing else.
func (s *Survey) isInHelm(w writer, kind string, o object) bool {
	recorded := s.inHelm[[3]string{kind, o.Metadata.Namespace, o.Metadata.Name}]
	return recorded != "" && (recorded == w.APIVersion || strings.Contains(strings.ToLower(w.Manager), "helm"))
}

// markStuck finds the releases whose record Helm can no longer compare with the cluster.
func (s *Survey) markStuck(u *finding.Upgrade) {
	for _, fault := range u.Existing {
		key, isRelease := strings.CutPrefix(fault.File, helmPrefix)
		if !isRelease || fault.Cause != finding.APIGone || fault.Severity != finding.Error || s.hooks[hook{key, fault.Kind, fault.Name}] {
			continue
		}
		if !slices.Contains(u.Stuck, key) {
			u.Stuck, u.Ready = append(u.Stuck, key), false
		}
		namespace, name, _ := strings.Cut(key, "/")
		for i := range u.Objects {
			if o := &u.Objects[i]; o.File == fault.File && o.Index == fault.Index {
				o.Fix, o.Decisions = nil, []string{fmt.Sprintf(
					"Helm cannot upgrade the release %s while its stored record holds an API that is gone. Repair the record with "+
						"the mapkubeapis plugin (helm mapkubeapis %s --namespace %s), and then upgrade to a chart without that API.", key, name, namespace)}
			}
		}
	}
}

// remember keeps the release's objects from being reported again by their managedFields.
func (s *Survey) remember(r revision, text []byte) {
	for _, e := range manifest.ReadAll(text) {
		s.inHelm[[3]string{e.Kind, cmp.Or(e.Namespace, r.namespace), e.Name}] = e.APIVersion
		s.inHelm[[3]string{e.Kind, "", e.Name}] = e.APIVersion
		if e.Root.At("metadata", "annotations", "helm.sh/hook") != nil {
			s.hooks[hook{r.namespace + "/" + r.name, e.Kind, e.Name}] = true
		}
	}
}

// manifest is what the revision installed, hooks included. Its errors quote nothing, as a release holds secrets.
func (r revision) manifest() ([]byte, error) {
	unreadable := errors.New("its record cannot be decoded")
	data, err := base64.StdEncoding.DecodeString(r.encoded)
	if err == nil && r.inSecret {
		data, err = base64.StdEncoding.DecodeString(string(data))
	}
	if err != nil {
		return nil, unreadable
	}
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(io.LimitReader(unzipped, maxRelease+1)); err != nil {
			return nil, unreadable
		}
	}
	if len(data) > maxRelease {
		return nil, fmt.Errorf("its record expands to more than the limit of %d MiB", maxRelease>>20)
	}
	var release struct {
		Manifest string
		Hooks    []struct{ Manifest string }
	}
	if json.Unmarshal(data, &release) != nil {
		return nil, unreadable
	}
	text := []byte(release.Manifest)
	for _, hook := range release.Hooks {
		text = append(append(text, "\n---\n"...), hook.Manifest...)
	}
	return text, nil
}
