// Package apiserver runs a real kube-apiserver on loopback and talks to it, for
// tests and for the accuracy tool. The kubelore binary does not link it.
package apiserver

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kubelore/kubelore/finding"
)

// ErrNotInstalled means that the programs for a server were not found.
var ErrNotInstalled = errors.New("not installed")

// Server is a running kube-apiserver with its own etcd.
type Server struct {
	URL     string
	Release finding.Release

	dir       string
	client    *http.Client
	processes []*exec.Cmd
}

// Start runs a server of the given release, or of any release for 0. It looks in
// $KUBELORE_TEST_SERVERS/RELEASE/bin (etcd in $KUBELORE_TEST_SERVERS/etcd/bin),
// then in $KUBEBUILDER_ASSETS, then on PATH.
func Start(ctx context.Context, release finding.Release, flags ...string) (*Server, error) {
	program, release, err := findServer(ctx, release)
	if err != nil {
		return nil, err
	}
	etcd := candidates("etcd", "etcd")
	if len(etcd) == 0 {
		return nil, fmt.Errorf("etcd: %w", ErrNotInstalled)
	}
	dir, err := os.MkdirTemp("", "kubelore-apiserver-")
	if err != nil {
		return nil, err
	}
	s := &Server{Release: release, dir: dir}
	if err := s.start(ctx, program, etcd[0], flags); err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

func candidates(folder, name string) []string {
	var found []string
	add := func(path string) {
		if path, err := exec.LookPath(path); err == nil {
			found = append(found, path)
		}
	}
	if root := os.Getenv("KUBELORE_TEST_SERVERS"); root != "" {
		add(filepath.Join(root, folder, "bin", name))
	}
	if assets := os.Getenv("KUBEBUILDER_ASSETS"); assets != "" {
		add(filepath.Join(assets, name))
	}
	add(name)
	return found
}

func findServer(ctx context.Context, want finding.Release) (string, finding.Release, error) {
	for _, path := range candidates(want.String(), "kube-apiserver") {
		out, err := exec.CommandContext(ctx, path, "--version").Output()
		if err != nil {
			return "", 0, fmt.Errorf("%s --version: %w", path, err)
		}
		release, err := finding.ParseRelease(strings.TrimSpace(strings.TrimPrefix(string(out), "Kubernetes")))
		if err == nil && (want == 0 || release == want) {
			return path, release, nil
		}
	}
	if want == 0 {
		return "", 0, fmt.Errorf("kube-apiserver: %w", ErrNotInstalled)
	}
	return "", 0, fmt.Errorf("kube-apiserver %s: %w", want, ErrNotInstalled)
}

func (s *Server) start(ctx context.Context, program, etcd string, extra []string) error {
	ports, err := FreePorts(ctx, 3)
	if err != nil {
		return err
	}
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	if err := errors.Join(
		os.WriteFile(s.path("sa.key"), keyPEM, 0o600),
		os.WriteFile(s.path("tokens.csv"), []byte(token+",admin,1,system:masters\n"), 0o600),
	); err != nil {
		return err
	}
	client, peer := "http://127.0.0.1:"+ports[1], "http://127.0.0.1:"+ports[2]
	if err := s.Run(nil, etcd, "--data-dir", s.path("etcd"), "--listen-client-urls", client, "--advertise-client-urls", client,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer); err != nil {
		return err
	}
	s.URL = "https://127.0.0.1:" + ports[0]
	if err := s.Run(nil, program, append(s.flags(client, ports[0], extra), extra...)...); err != nil {
		return err
	}
	return s.await(ctx)
}

// WithPodSecurity is the flag that keeps that admission plugin on.
const WithPodSecurity = "--enable-admission-plugins=PodSecurity"

func (s *Server) flags(etcd, port string, extra []string) []string {
	// These admission plugins judge the state of the cluster, not the manifest.
	plugins := "NamespaceLifecycle,ServiceAccount,Priority,RuntimeClass"
	if s.Release >= 22 && !slices.Contains(extra, WithPodSecurity) {
		plugins += ",PodSecurity"
	}
	flags := []string{
		"--etcd-servers", etcd, "--cert-dir", s.path("certs"), "--token-auth-file", s.path("tokens.csv"),
		"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--secure-port", port,
		"--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.0.0.0/16", "--allow-privileged",
		"--authorization-mode", "AlwaysAllow", "--service-account-key-file", s.path("sa.key"),
		"--disable-admission-plugins", plugins,
	}
	if s.Release < 20 {
		return append(flags, "--insecure-port", "0")
	}
	return append(flags, "--service-account-signing-key-file", s.path("sa.key"), "--service-account-issuer", "https://127.0.0.1")
}

func (s *Server) path(name string) string { return filepath.Join(s.dir, name) }

// Run starts a program, with some more variables, that ends with the server.
func (s *Server) Run(variables []string, program string, args ...string) error {
	log, err := os.OpenFile(s.path(filepath.Base(program)+".log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	cmd := exec.Command(program, args...) //nolint:noctx // Stop ends it.
	cmd.Stdout, cmd.Stderr, cmd.Env = log, log, append(os.Environ(), variables...)
	if err = cmd.Start(); err == nil {
		s.processes = append(s.processes, cmd)
	}
	return errors.Join(err, log.Close())
}

func (s *Server) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Minute)
	defer cancel()
	for ctx.Err() == nil {
		if s.client != nil || s.trust() == nil {
			ready, _ := s.Do(ctx, http.MethodGet, "/readyz", nil)
			namespace, _ := s.Do(ctx, http.MethodGet, "/api/v1/namespaces/default", nil)
			if ready.Status == http.StatusOK && namespace.Status == http.StatusOK {
				return nil
			}
		}
		time.Sleep(200 * time.Millisecond)
	}
	log, _ := os.ReadFile(s.path("kube-apiserver.log"))
	return fmt.Errorf("kube-apiserver %s did not become ready: %w\n%s", s.Release, ctx.Err(), log[max(0, len(log)-2000):])
}

// Stop ends all the programs and removes their files.
func (s *Server) Stop() {
	for _, cmd := range s.processes {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	_ = os.RemoveAll(s.dir)
}

// FreePorts finds ports on loopback that nothing listens on.
func FreePorts(ctx context.Context, n int) ([]string, error) {
	var ports []string
	for range n {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }() // Held until all are chosen, so that they differ.
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}
