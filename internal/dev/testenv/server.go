package testenv

import (
	"errors"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
)

// Server starts a real kube-apiserver of the release, or of any release for 0, until the test ends.
func Server(t testing.TB, release finding.Release, flags ...string) *apiserver.Server {
	t.Helper()
	server, err := apiserver.Start(t.Context(), release, flags...)
	if errors.Is(err, apiserver.ErrNotInstalled) {
		Missing(t, "%v; put it on PATH, in KUBEBUILDER_ASSETS or under KUBELORE_TEST_SERVERS", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Stop)
	return server
}
