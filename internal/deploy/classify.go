package deploy

import (
	"bytes"
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/internal/deploy/argo"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/flux"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// file is one file of a repository, with all that its name and its words tell. This is the one place that says what a
// file is. Only kustomizations are parsed to find out.
type file struct {
	files.Found
	content *object.File // nil if it is skipped, or is outside the focus and of no interest

	isNamed  bool // on the command line
	isChosen bool // it was named, or is the kustomization or Chart.yaml of a directory that was

	marks         marks
	kustomization *kustomize.Kustomization // if it is one
	deployer      *deployer.Deployer       // whose own file it is
}

// marks say what a file may hold, going by the words in it.
type marks uint16

const (
	inFocus      marks = 1 << iota
	deploys            // an object that deploys a part of a repository, like a Flux Kustomization or an Application
	releases           // an object of a deployer that is a leaf, like a HelmRelease
	configures         // a source, or a setting of a controller
	substitutes        // postBuild
	admits             // a level of Pod Security, or an admission policy; only marked outside the focus
	definesKinds       // a CRD; only marked outside the focus
	tests              // a test that names its fixtures
)

func (f *file) isInFocus() bool { return f != nil && f.marks&inFocus != 0 }

func (f *file) isChart() bool {
	return f.content != nil && (filepath.Base(f.Path) == helm.ChartFile || f.isNamed && helm.IsArchive(f.Path))
}

func (f *file) isLibraryChart() bool {
	return f.isChart() && !helm.IsArchive(f.Path) && f.content.Root().Get("type").Str() == "library"
}

func (f *file) has(word string) bool {
	return f.content != nil && bytes.Contains(f.content.Data, []byte(word))
}

// isFragment reports whether a file looks like a patch or like values, or has variables. A large file is a dump of whole objects.
func (f *file) isFragment() bool {
	const largest = 1 << 20
	return f.content != nil && !f.content.IsStream && len(f.content.Data) <= largest && (!f.has("kind") || f.has("${"))
}

// classifyAll reads the files on all cores. The error is for the first file in focus that cannot be read.
func classifyAll(fs *object.Loader, all []*file) error {
	const share = 128
	errs := make([]error, (len(all)+share-1)/share)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n := range errs {
		group.Go(func() error {
			for _, f := range all[n*share : min((n+1)*share, len(all))] {
				err := f.classify(fs)
				if f.isInFocus() {
					errs[n] = cmp.Or(errs[n], err)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // The errors are kept in their order.
	return cmp.Or(errs...)
}

func (f *file) classify(fs *object.Loader) error {
	if f.Skipped != "" || f.Refusal != nil {
		return nil //nolint:nilerr // A refusal becomes a finding.
	}
	content, err := fs.ReadListed(f.Path)
	if err != nil {
		return err
	}
	if content.IsEncrypted() {
		f.Name, f.Skipped = content.Name, "encrypted with git-crypt"
		return nil
	}
	if !f.isNamed && isAnsibleTemplate(fs.FS, content) {
		f.Name, f.Skipped = content.Name, "a template of an Ansible role"
		return nil
	}
	if !content.IsStream {
		f.marks |= marksIn(content.Text(), f.isInFocus())
		f.deployer = deployerOfFile(f.Path, content.Text())
	}
	const largestKept = 1 << 20
	if f.marks == 0 && f.deployer == nil && len(content.Data) > largestKept {
		fs.Forget(f.Path)
		return nil
	}
	f.content = fs.Open(content)
	if kustomize.IsFile(f.Path) && !content.IsStream {
		f.kustomization = kustomize.Parse(f.content)
	}
	if f.kustomization != nil { // Its inline patches only look like objects.
		f.marks &= inFocus | substitutes | admits
	}
	return nil
}

var settingWords = slices.Concat(flux.SourceWords, argo.Words)

func marksIn(text []byte, isInFocus bool) (m marks) {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	lacks := func(word string) bool { return !has(word) }
	if !isInFocus && (has("pod-security.kubernetes.io/") || has("ValidatingAdmissionPolicy")) {
		m |= admits
	}
	if !isInFocus && has("CustomResourceDefinition") {
		m |= definesKinds
	}
	if has("kyverno.io/v") && slices.ContainsFunc(testWords, has) {
		m |= tests
	}
	if !has("fluxcd.") && !has("argo") { // All the other words have one of these, and most files have neither.
		return m
	}
	for _, d := range deployers {
		switch {
		case d.Words == nil || slices.ContainsFunc(d.Words, lacks):
		case d.IsLeaf:
			m |= releases
		default:
			m |= deploys
		}
	}
	if slices.ContainsFunc(settingWords, has) {
		m |= configures
	}
	if has("postBuild") {
		m |= substitutes
	}
	return m
}

// isAnsibleTemplate reports whether a file lies among the templates of a role, and has placeholders or is a kustomization,
// whose paths hold only where the role copies it to.
func isAnsibleTemplate(fs *files.FS, f *files.File) bool {
	at := strings.LastIndex(filepath.ToSlash(f.Path), "/templates/")
	if at < 0 || !fs.Exists(filepath.Join(f.Path[:at], "tasks")) || fs.Exists(filepath.Join(f.Path[:at], helm.ChartFile)) {
		return false
	}
	return kustomize.IsFile(f.Path) || bytes.Contains(f.Data, []byte("{{")) || bytes.Contains(f.Data, []byte("{%"))
}
