// Command kubelore checks manifests against every Kubernetes release, and
// explains, compares and documents Kubernetes and CRD schemas.
package main

import (
	_ "github.com/kubelore/kubelore/cmd/kubelore/internal/heap"
	_ "github.com/kubelore/kubelore/cmd/kubelore/internal/unexported"
	"github.com/kubelore/kubelore/internal/cli"
)

func main() { cli.Main() }
