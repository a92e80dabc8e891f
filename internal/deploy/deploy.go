// Package deploy reads what a repository deploys into one value, an [object.Deployment].
//
// [Open] lists and classifies the files. [Input.Render] starts from each entry point: a kustomization that nothing
// includes, a chart, or a directory of loose Flux or Argo CD objects. From there it follows every object that asks for a
// rendering, by the table of deployers. An entry point that another one turns out to deploy is dropped, since it is not
// meant to be rendered by itself. Each file that no rendering takes is then a rendering of its own.
package deploy

import (
	"github.com/kubelore/kubelore/internal/deploy/argo"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/flux"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/helmfile"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// deployers is the table of all that follows objects or files of its own. Kustomize and Helm serve them, and are also
// run by themselves at entry points.
var deployers = []*deployer.Deployer{
	&flux.Kustomization, &flux.Instance, &flux.HelmRelease, &flux.ResourceSet,
	&argo.Application, &argo.ApplicationSet,
	&helmfile.Deployer, &fleet, &jsonnet,
}

func deployerOf(o *object.Object) *deployer.Deployer {
	for _, d := range deployers {
		if d.Is != nil && d.Is(o) {
			return d
		}
	}
	return nil
}

func deployerOfFile(path string, text []byte) *deployer.Deployer {
	for _, d := range deployers {
		if d.IsFile != nil && d.IsFile(path, text) {
			return d
		}
	}
	return nil
}

// ChartByItself is the Deployer of a rendering of a chart that nothing deploys.
const ChartByItself = "chart"

// Options say how paths are read. The zero value needs only Helm's targets, if there is a chart.
type Options struct {
	Exclude     files.Patterns
	NoGitignore bool
	SkipOthers  bool // a named file that holds no manifest is skipped, as in a directory

	Helm    helm.Options
	Release helm.Request   // the name, namespace and values of the charts that nothing deploys
	Charts  []ChartSetting // the same for particular charts; values in Release win over them

	// Repositories has the checkouts of sources, by their URL or their name.
	Repositories map[string]string

	OutsideRoot bool // every kustomization may load files from outside its directory
	RequireAll  bool // what only a cluster, a Secret or a plugin could render counts as missing too
	AsUpgrade   bool // charts that Helm applies are rendered as upgrades

	// Bystanders also renders, without reporting them, the kustomizations outside a named directory that only use what is
	// built inside it.
	Bystanders bool

	// SchemaOf says where the schemas of an API group come from without a CRD. It may be nil.
	SchemaOf func(group string) SchemaSource

	// CurrentAPIs lists what the newest release of a group's operator serves, spelt as for Helm, unless that operator is
	// pinned. It may be nil.
	CurrentAPIs func(group string) []string

	Memory *deployer.Memory // of earlier runs; it may be nil

	Progress func() // is told of each rendering, possibly of several at a time; it may be nil
}

// SchemaSource is where the schemas of an API group come from, unless the input has their CRDs.
type SchemaSource uint8

// The sources.
const (
	NoSchema SchemaSource = iota
	FromCatalog
	FromKubernetes
)
