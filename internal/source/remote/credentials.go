package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"

	"helm.sh/helm/v4/pkg/helmpath"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
	"sigs.k8s.io/yaml"
)

// account is what helm repo add has stored for one repository.
type account struct {
	URL         string `json:"url"`
	Username    string `json:"username"`
	Password    string `json:"password"`
	CertFile    string `json:"certFile"`
	KeyFile     string `json:"keyFile"`
	CAFile      string `json:"caFile"`
	SkipsVerify bool   `json:"insecure_skip_tls_verify"`
	ForAllHosts bool   `json:"pass_credentials_all"`

	transport *http.Transport // nil unless the account has settings for TLS
}

// isFor keeps credentials from another host, which an index or a redirect may name.
func (a *account) isFor(target *url.URL) bool {
	own, err := url.Parse(a.URL)
	return a.ForAllHosts || err == nil && own.Scheme == target.Scheme && strings.EqualFold(own.Host, target.Host)
}

// accountFor finds the user's account for a chart repository. It gives nil if there is none, or if the store is untrusted.
func (s *Store) accountFor(repository string) (*account, error) {
	if s.Untrusted {
		return nil, nil
	}
	path := cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml"))
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var config struct {
		Repositories []account `json:"repositories"`
	}
	if yaml.Unmarshal(data, &config) != nil { // The parser's message might quote a password.
		return nil, fmt.Errorf("%s is not a list of Helm's repositories", path)
	}
	for _, a := range config.Repositories {
		if strings.TrimSuffix(a.URL, "/") == strings.TrimSuffix(repository, "/") {
			return &a, a.setUpTLS(s.transport)
		}
	}
	return nil, nil
}

func (a *account) setUpTLS(base *http.Transport) error {
	if a.CAFile == "" && a.CertFile == "" && !a.SkipsVerify {
		return nil
	}
	config := &tls.Config{InsecureSkipVerify: a.SkipsVerify}
	if a.CAFile != "" {
		authorities, err := os.ReadFile(a.CAFile)
		if err != nil {
			return err
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return fmt.Errorf("%s has no certificate", a.CAFile)
		}
	}
	if a.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(a.CertFile, a.KeyFile)
		if err != nil {
			return err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	a.transport = base.Clone()
	a.transport.TLSClientConfig = config
	return nil
}

// registryCredential is what helm registry login or docker login has stored for a registry.
func (s *Store) registryCredential(ctx context.Context, host string) (auth.Credential, error) {
	if s.Untrusted {
		return auth.EmptyCredential, nil
	}
	options := credentials.StoreOptions{DetectDefaultNativeStore: true}
	ofHelm, helmErr := credentials.NewStore(cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry", "config.json")), options)
	ofDocker, dockerErr := credentials.NewStoreFromDocker(options)
	// A store that cannot be read, or whose helper is not installed, must not keep a public chart from being downloaded.
	var stores []credentials.Store
	if helmErr == nil {
		stores = append(stores, ofHelm)
	}
	if dockerErr == nil {
		stores = append(stores, ofDocker)
	}
	for _, store := range stores {
		if found, err := credentials.Credential(store)(ctx, host); err == nil && found != auth.EmptyCredential {
			return found, nil
		}
	}
	return auth.EmptyCredential, nil
}

// withAdvice says what to do about a refusal, given the command that stores credentials.
func (s *Store) withAdvice(err error, command string) error {
	if s.Untrusted {
		return fmt.Errorf("%w; --untrusted sends no credentials", err)
	}
	return fmt.Errorf("%w; store credentials for it with %s", err, command)
}
