package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// Catalogs finds the JSON Schemas of custom kinds at locations that are spelt as for kubeconform.
type Catalogs struct {
	// Cache, unless it is nil, has the schemas at URLs. Without it they are downloaded for each run.
	Cache *remote.Store

	templates []string
	tags      []string // for the version in a location, the most exact first
	within    *files.Boundary
}

// catalogFields are the variables of a location.
func catalogFields() []string {
	return []string{
		"Group", "ResourceKind", "ResourceAPIVersion", "KindSuffix", "StrictSuffix", "NormalizedKubernetesVersion",
	}
}

// NewCatalogs takes paths and URLs, with or without variables, and the version to put in them, like 1.34 or 1.34.2.
// The location "default" stands for built-in kinds, and so adds nothing.
func NewCatalogs(locations []string, version string, trust files.Trust) (*Catalogs, error) {
	c := &Catalogs{tags: versionTags(version)}
	var folders []string
	for _, location := range locations {
		if location == "default" {
			continue
		}
		if _, err := fill(location, make([]string, len(catalogFields()))); err != nil {
			return nil, err
		}
		fixed, _, _ := strings.Cut(location, "{{")
		if !isURL(location) {
			if fixed != location {
				fixed = filepath.Dir(fixed + "x")
			}
			if _, err := os.Stat(fixed); err != nil {
				return nil, err
			}
			folders = append(folders, fixed)
		}
		if strings.HasSuffix(location, "json") {
			c.templates = append(c.templates, location)
			continue
		}
		// A bare directory may have kubeconform's own layout, that of the CRD catalogs, or none.
		for _, layout := range []string{
			"{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json",
			"{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json",
			"{{.ResourceKind}}_{{.ResourceAPIVersion}}.json",
		} {
			c.templates = append(c.templates, strings.TrimSuffix(location, "/")+"/"+layout)
		}
	}
	c.within = files.Around(trust, folders...)
	return c, nil
}

// versionTags falls back from a version to its patch without a vendor's suffix, to its release, and to master.
func versionTags(version string) []string {
	full := "v" + strings.TrimPrefix(version, "v")
	patch := strings.TrimSuffix(semver.Canonical(full), semver.Prerelease(full))
	if full == semver.MajorMinor(full) {
		full = patch
	}
	return slices.Compact([]string{full, patch, semver.MajorMinor(full) + ".0", "master"})
}

func isURL(location string) bool {
	return strings.HasPrefix(location, "http://") || strings.HasPrefix(location, "https://")
}

// fill puts values, in the order of catalogFields, in place of their {{ .Names }}.
func fill(template string, values []string) (string, error) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(template, "{{")
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		name, rest, closed := strings.Cut(after, "}}")
		at := slices.Index(catalogFields(), strings.TrimPrefix(strings.TrimSpace(name), "."))
		if !closed || at < 0 {
			return "", fmt.Errorf("{{%s}} is not one of {{.%s}}", name, strings.Join(catalogFields(), "}}, {{."))
		}
		out.WriteString(values[at])
		template = rest
	}
}

// Find returns the first schema for a kind, or nil. A location that fails is an error, not an absence.
func (c *Catalogs) Find(ctx context.Context, apiVersion, kind string) ([]byte, error) {
	group, version, grouped := strings.Cut(apiVersion, "/")
	label, _, _ := strings.Cut(group, ".")
	suffix := "-" + label + "-" + version
	kind = strings.ToLower(kind)
	if !grouped {
		version, suffix = group, "-"+group
	}
	// These come from a manifest, and go into a path.
	for _, part := range []string{group, version, kind} {
		if len(validation.IsDNS1123Subdomain(part)) > 0 {
			return nil, nil
		}
	}
	var variants [][2]string
	for _, strict := range []string{"-strict", ""} {
		for _, tag := range c.tags {
			variants = append(variants, [2]string{strict, tag})
		}
	}
	tried := map[string]bool{}
	for _, template := range c.templates {
		for _, variant := range variants {
			location, _ := fill(template, []string{group, kind, version, suffix, variant[0], variant[1]})
			if tried[location] {
				continue
			}
			tried[location] = true
			if data, err := c.read(ctx, location, isURL(template)); data != nil || err != nil {
				return data, err
			}
		}
	}
	return nil, nil
}

// read takes the template's word for whether a location is a URL, since a manifest fills in the rest.
func (c *Catalogs) read(ctx context.Context, location string, isRemote bool) (data []byte, err error) {
	if isRemote && c.Cache != nil {
		path, err := c.Cache.File(ctx, location)
		if errors.Is(err, remote.ErrNotCached) || errors.Is(err, remote.ErrNotFound) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return readFile(path)
	}
	if isRemote {
		data, err = download(ctx, location, func(string, ...any) {})
	} else if err = c.within.Admit(location); err == nil {
		data, err = readFile(location)
	}
	status, ok := errors.AsType[*statusError](err)
	if errors.Is(err, fs.ErrNotExist) || (ok && status.code == http.StatusNotFound) {
		return nil, nil
	}
	return data, err
}
