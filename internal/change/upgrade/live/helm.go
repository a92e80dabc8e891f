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

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

const maxRelease = 128 << 20

// record is a Secret or ConfigMap in which Helm keeps one revision.
type record struct {
	object
	Data struct{ Release string }
}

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
		if err != nil {
			s.Unlisted = append(s.Unlisted, fmt.Sprintf("%s: %v", evidence, err))
			continue
		}
		input := check.Bytes("helm:"+key, text)
		input.Walked = true
		s.record(input, evidence)
		s.remember(r.namespace, text)
	}
}

// remember keeps the release's objects from being reported again by their managedFields.
func (s *Survey) remember(namespace string, text []byte) {
	for _, e := range manifest.ReadAll(text) {
		s.inHelm[[4]string{e.APIVersion, e.Kind, cmp.Or(e.Namespace, namespace), e.Name}] = true
		s.inHelm[[4]string{e.APIVersion, e.Kind, "", e.Name}] = true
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
