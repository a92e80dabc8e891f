package apiserver

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

const (
	token       = "test"
	certificate = "certs/apiserver.crt"
)

// Response is what a server answered.
type Response struct {
	Status   int
	Body     []byte
	Warnings []string
}

// trust makes the client, once the server has written its certificate.
func (s *Server) trust() error {
	pem, err := os.ReadFile(s.path(certificate))
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(pem) {
		return errors.New("the certificate is not written yet")
	}
	s.client = &http.Client{
		Timeout:   time.Minute,
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}, MaxIdleConnsPerHost: 8},
	}
	return nil
}

// Do sends one request, with a JSON body if there is one.
func (s *Server) Do(ctx context.Context, method, path string, body []byte) (Response, error) {
	return s.send(ctx, method, path, "application/json", body)
}

// Patch sends a patch of some media type.
func (s *Server) Patch(ctx context.Context, path string, patchType types.PatchType, body []byte) (Response, error) {
	return s.send(ctx, http.MethodPatch, path, string(patchType), body)
}

func (s *Server) send(ctx context.Context, method, path, mediaType string, body []byte) (Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", mediaType)
	response, err := s.client.Do(request)
	if err != nil {
		return Response{}, err
	}
	answer, err := io.ReadAll(response.Body)
	return Response{response.StatusCode, answer, response.Header.Values("Warning")}, errors.Join(err, response.Body.Close())
}

// Kubeconfig writes a kubeconfig for the server, whose one context is named test, and returns its path.
func (s *Server) Kubeconfig() (string, error) {
	config := fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: %q, certificate-authority: %q}}]
users: [{name: test, user: {token: %s}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
`, s.URL, s.path(certificate), token)
	path := s.path("kubeconfig")
	return path, os.WriteFile(path, []byte(config), 0o600)
}
