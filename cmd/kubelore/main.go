// Command kubelore checks manifests against every Kubernetes release, and
// explains, compares and documents Kubernetes and CRD schemas.
package main

import (
	"context"
	"os"

	_ "github.com/kubelore/kubelore/cmd/kubelore/internal/heap"
	"github.com/kubelore/kubelore/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
