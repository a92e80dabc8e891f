package object

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// Deployment is all that some input deploys. Nobody may change one once it has been read.
type Deployment struct {
	Environments []*Environment // sorted by name
	Renderings   []*Rendering   // of all the environments, in the order of the input
	Skipped      []finding.Skip // the files and directories that were passed over

	// Files has the files that the renderings have read. It is nil if the input was not read from a file system.
	Files *Loader

	// IsInFocus says whether the user named the file at a path, or a directory that holds it.
	IsInFocus func(path string) bool
	// IsExcluded says whether the user excluded it.
	IsExcluded func(path string) bool
}

// DefaultEnvironment has all that nothing assigns to a particular cluster.
const DefaultEnvironment = "default"

// Environment is the renderings that go to one cluster.
type Environment struct {
	Name       string
	Renderings []*Rendering

	IsCluster bool   // Flux or Argo CD deploys it, so it is known what shares the cluster. Otherwise only its paths suggest that.
	IsTest    bool   // it is the input of a test, which nothing deploys
	IsPartial bool   // some of its renderings were left out, since they cannot bear on what the user asked about
	Server    string // the address of its API server, if an Argo CD Application gives that
}

// MayShareCluster reports whether the objects of two environments may end up in one cluster.
func (e *Environment) MayShareCluster(other *Environment) bool {
	isOpen := func(e *Environment) bool { return !e.IsCluster && !e.IsTest }
	return e.Name == other.Name ||
		isOpen(e) && isOpen(other) && (e.Name == DefaultEnvironment || other.Name == DefaultEnvironment)
}

// IsCalled reports whether a name is the environment's, or the last element of it.
func (e *Environment) IsCalled(name string) bool {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "./"), "/")
	return e.Name == name || path.Base(e.Name) == name
}

// Rendering is one run of a deployer. A file that no deployer takes is a rendering of its own.
type Rendering struct {
	Output
	Files []*File // applied as they stand, besides the objects of the output
	Role  Role

	// HasGaps says that some of what it deploys is missing. Failures has only the reasons that the user has asked about.
	HasGaps bool

	Deployer    string // what the rendering is called in a message, like "Helm release"; "" for a file of its own
	Name        string // a path of names that stays the same from one revision to the next
	Environment *Environment
	By          *Object    // that asks for the rendering, or nil
	Parent      *Rendering // that has By among its objects, or nil
	Dir         string     // the path of the directory or archive that was rendered, or ""

	Namespace string // of the objects that name none, or "" for the client's default
	Apply     Apply
	Scope     Scope

	// IsStray says that the user named only kustomizations or charts, and that it is no part of them and of no cluster.
	IsStray bool
}

// Role says what the documents of a rendering are meant to be. At the zero value each is a whole object.
type Role struct {
	Walked     bool // nobody named the file, so its documents that are not manifests are skipped
	Patch      bool // they are partial objects, of which only API versions, field names and types are checked
	IsUnused   bool // it is a patch that no kustomization lists, so nothing in it is an error
	Unfinished bool // a rendering would have added to them, so nothing is said of what it might supply
}

// Scope says which of a rendering's findings the user has asked for.
type Scope uint8

// The scopes.
const (
	ReportAll   Scope = iota
	ReportFocus       // only those that point at a file in focus
	ReportNone        // the rendering only bears on others, as its Namespaces, policies and CRDs do
)

// Tool is a program that applies objects. Each reads its own annotations.
type Tool uint8

// The tools.
const (
	AnyTool Tool = iota
	Helm
	Flux
	ArgoCD
)

// The ways of applying that a deployer can name.
const (
	ServerSide = "server-side"
	ClientSide = "client-side"
)

// Apply is what is known of how a rendering's objects reach the server.
type Apply struct {
	Tool    Tool
	Way     string // ServerSide, ClientSide, or "" if that is not known
	Replace bool   // the whole object is sent in place of the stored one
	Force   bool   // an object whose update is refused is deleted and created again

	NeverPrunes    bool // an object that leaves the rendering stays in the cluster
	KeepsCRDs      bool // the CRDs in a chart's crds directory are installed once, and never upgraded
	NeedsNamespace bool // an object of a namespaced kind is refused unless it names its namespace

	// KeptFields lists the fields of an object that keep their live values in an update. It may be nil.
	KeptFields func(finding.Ref) []finding.Path
}

// All yields the rendering's objects, and parses its files to do so.
func (r *Rendering) All() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, file := range r.Files {
			for _, o := range file.Objects() {
				if !yield(o) {
					return
				}
			}
		}
		slices.Values(r.Objects)(yield)
	}
}

// Reports says whether the user has asked about something of a rendering that was written in the file at a path.
func (d *Deployment) Reports(r *Rendering, path string) bool {
	return (r.Scope == ReportAll || r.Scope == ReportFocus && d.IsInFocus(path)) && !d.IsExcluded(path)
}

// NewDeployment lists the renderings under their environments. One without an environment goes to the default.
func NewDeployment(renderings []*Rendering) *Deployment {
	never := func(string) bool { return false }
	d := &Deployment{Renderings: renderings, IsInFocus: never, IsExcluded: never}
	byName := map[string]*Environment{}
	unassigned := &Environment{Name: DefaultEnvironment}
	for _, r := range renderings {
		own := r.Environment
		if own == nil {
			own = unassigned
		}
		shared := byName[own.Name]
		if shared == nil {
			shared = &Environment{Name: own.Name, IsTest: own.IsTest}
			byName[own.Name], d.Environments = shared, append(d.Environments, shared)
		}
		shared.IsCluster, shared.IsTest = shared.IsCluster || own.IsCluster, shared.IsTest && own.IsTest
		shared.Server, shared.IsPartial = max(shared.Server, own.Server), shared.IsPartial || own.IsPartial
		r.Environment, shared.Renderings = shared, append(shared.Renderings, r)
	}
	slices.SortFunc(d.Environments, func(a, b *Environment) int { return strings.Compare(a.Name, b.Name) })
	return d
}

// OfFiles is the deployment of some files that are applied as they stand.
func OfFiles(files ...*File) *Deployment {
	renderings := make([]*Rendering, len(files))
	for i, file := range files {
		renderings[i] = &Rendering{Name: file.Name, Files: files[i : i+1]}
	}
	return NewDeployment(renderings)
}

// Only is the deployment in which just some environments are reported. The others still lend their CRDs and policies.
func (d *Deployment) Only(isWanted func(*Environment) bool) *Deployment {
	return d.Where(func(r *Rendering) bool { return isWanted(r.Environment) })
}

// Where is the deployment in which just some renderings are reported.
func (d *Deployment) Where(isWanted func(*Rendering) bool) *Deployment {
	return d.Map(func(r *Rendering) {
		if !isWanted(r) {
			r.Scope = ReportNone
		}
	})
}

// Map is a deployment with a copy of each rendering, which a function has changed.
func (d *Deployment) Map(change func(*Rendering)) *Deployment {
	copies := make(map[*Rendering]*Rendering, len(d.Renderings))
	renderings := make([]*Rendering, len(d.Renderings))
	for i, r := range d.Renderings {
		renderings[i] = new(*r)
		copies[r] = renderings[i]
		change(renderings[i])
	}
	for _, r := range renderings {
		r.Parent = copies[r.Parent]
	}
	mapped := NewDeployment(renderings)
	mapped.Files, mapped.Skipped, mapped.IsInFocus, mapped.IsExcluded = d.Files, d.Skipped, d.IsInFocus, d.IsExcluded
	return mapped
}

// With is the deployment with the renderings of another too. Each rendering keeps its identity and its environment.
func (d *Deployment) With(other *Deployment) *Deployment {
	both := *d
	both.Renderings, both.Environments = slices.Concat(d.Renderings, other.Renderings), slices.Clone(d.Environments)
	for _, e := range other.Environments {
		if !slices.ContainsFunc(d.Environments, func(own *Environment) bool { return own.Name == e.Name }) {
			both.Environments = append(both.Environments, e)
		}
	}
	return &both
}

// UsedBy reports only the files that the reported renderings of another deployment read.
func (d *Deployment) UsedBy(other *Deployment) *Deployment {
	isUsed := map[string]bool{}
	for _, r := range other.Renderings {
		for i := 0; i < len(r.Read) && r.Scope != ReportNone; i++ {
			isUsed[r.Read[i]] = true
		}
		for i := 0; i < len(r.Files) && r.Scope != ReportNone; i++ {
			isUsed[r.Files[i].Path] = true
		}
	}
	return d.Where(func(r *Rendering) bool { return len(r.Files) > 0 && (isUsed[r.Files[0].Path] || r.Files[0].IsStream) })
}

// Rename gives the renderings whose names start with one path the names that they would have under another, so that
// two directories can be compared. It is for a deployment that has just been read.
func (d *Deployment) Rename(from, to string) {
	for _, r := range d.Renderings {
		if rest, isBelow := strings.CutPrefix(r.Name+"/", from+"/"); isBelow {
			r.Name = path.Join(to, rest)
		}
	}
}

// IsReported reports whether the user has asked about anything in the environment.
func (e *Environment) IsReported() bool {
	return slices.ContainsFunc(e.Renderings, func(r *Rendering) bool { return r.Scope != ReportNone })
}

// EnvironmentNames lists the names of the environments of some renderings, sorted and each once.
func EnvironmentNames(renderings []*Rendering) []string {
	names := make([]string, 0, 1)
	for _, r := range renderings {
		if len(names) == 0 || names[len(names)-1] != r.Environment.Name {
			names = append(names, r.Environment.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
