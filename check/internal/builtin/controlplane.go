package builtin

import (
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"

	modsemver "golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/check/internal/rule"
)

// givenNames are the object's name and generateName, as far as it has them.
func givenNames(v value) []value {
	both := []value{v.Get("metadata").Get("name"), v.Get("metadata").Get("generateName")}
	return slices.DeleteFunc(both, value.Empty)
}

func trustBundle(v value) {
	spec := v.Get("spec")
	signer := spec.Get("signerName")
	prefix := ""
	if !signer.Empty() {
		signerName(signer)
		prefix = strings.ReplaceAll(signer.Str(), "/", ":") + ":"
	}
	for _, name := range givenNames(v) {
		if own, ok := strings.CutPrefix(name.Str(), prefix); !ok || !dnsName.fits(maskDash(own)) || (name.Name() == "name" && !dnsName.fits(own)) {
			name.Report(rule.InvalidName, "is %s, but must be %sNAME, with a DNS name as NAME", name, prefix)
		}
	}
	bundle := spec.Get("trustBundle")
	maxLength(bundle, 1<<20)
	if required(bundle) && !isTrustBundle([]byte(bundle.Str())) {
		bundle.Report(rule.InvalidValue, "must be the PEM certificates of authorities, each once and without headers")
	}
}

func isTrustBundle(text []byte) bool {
	seen := map[string]bool{}
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil || block.Type != "CERTIFICATE" || len(block.Headers) > 0 || !certificate.IsCA || seen[string(block.Bytes)] {
			return false
		}
		seen[string(block.Bytes)] = true
	}
	return len(seen) > 0
}

// podCertificateRequest does not verify the proof of possession.
func podCertificateRequest(v value) {
	spec := v.Get("spec")
	signerName(spec.Get("signerName"))
	for _, owner := range []string{"podName", "serviceAccountName", "nodeName"} {
		dnsName.required(spec.Get(owner))
	}
	for _, name := range []string{"podUID", "serviceAccountUID", "nodeUID"} {
		required(spec.Get(name))
		maxLength(spec.Get(name), 128)
	}
	between(spec.Get("maxExpirationSeconds"), 3600, 91*24*3600)
	if key := spec.Get("pkixPublicKey"); spec.Get("stubPKCS10Request").Empty() && required(key) {
		required(spec.Get("proofOfPossession"))
		if _, err := x509.ParsePKIXPublicKey(decoded(key)); err != nil {
			key.Report(rule.InvalidValue, "must be a PKIX public key, in base64")
		}
	}
}

func leaseCandidate(v value) {
	spec := v.Get("spec")
	required(spec.Get("leaseName"))
	binary, emulation := spec.Get("binaryVersion"), spec.Get("emulationVersion")
	strategies := func(yield func(value) bool) { yield(spec.Get("strategy")) }
	if strings.HasSuffix(apiVersion(v), "v1alpha1") {
		strategies = spec.Get("preferredStrategies").Items()
	} else {
		requiredFields(spec, "binaryVersion", "strategy")
	}
	for strategy := range strategies {
		if strategy.Str() == "OldestEmulationVersion" {
			requiredWhen(emulation, "for the strategy OldestEmulationVersion")
			required(binary)
		} else if !strategy.Empty() {
			prefixedName(strategy)
		}
	}
	for _, version := range []value{binary, emulation} {
		if !version.Empty() {
			semanticVersion(version)
		}
	}
	if modsemver.IsValid("v"+binary.Str()) && modsemver.Compare("v"+binary.Str(), "v"+emulation.Str()) < 0 {
		emulation.Report(rule.InvalidValue, "is %s, which is later than the binaryVersion", emulation)
	}
}

func storageVersion(v value) {
	for _, name := range givenNames(v) {
		if dot := strings.LastIndexByte(name.Str(), '.'); dot < 0 || !letterLabel.fits(name.Str()[dot+1:]) {
			name.Report(rule.InvalidName, "is %s, but must be a group and a resource, like apps.deployments", name)
		}
	}
}

func storageMigration(v value) {
	resource := v.Get("spec").Get("resource")
	required(resource.Get("resource"))
	if strings.HasSuffix(apiVersion(v), "v1alpha1") {
		required(resource.Get("version"))
	}
}
