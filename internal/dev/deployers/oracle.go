package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/kubelore/kubelore/internal/dev/apiserver"
	"github.com/kubelore/kubelore/internal/object"
)

// oracle gives the real program's answer for a repository that has been written to a directory.
type oracle func(ctx context.Context, r *repository, dir string) (answer, error)

// cluster is the API server in which the real programs find their objects.
type cluster struct {
	*apiserver.Server
	kubeconfig string
}

func startCluster(ctx context.Context) (*cluster, error) {
	server, err := apiserver.Start(ctx, release)
	if err != nil {
		return nil, err
	}
	c := &cluster{Server: server}
	c.kubeconfig, err = server.Kubeconfig()
	if err != nil {
		server.Stop()
	}
	return c, err
}

// define makes the cluster store a kind, with any fields.
func (c *cluster) define(ctx context.Context, group, version, kind string) error {
	return c.apply(ctx, objectsIn(fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[4]ss.%[1]s}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[4]ss}
  versions: [{name: %[2]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, group, version, kind, strings.ToLower(kind)))...)
}

// apply waits for a kind that has only just been defined.
func (c *cluster) apply(ctx context.Context, objects ...*object.Object) error {
	for _, o := range objects {
		path := "/apis/" + o.APIVersion
		if o.APIVersion == "v1" {
			path = "/api/v1"
		}
		if o.Namespace != "" {
			path += "/namespaces/" + o.Namespace
		}
		path += "/" + strings.ToLower(o.Kind) + "s/" + o.Name + "?fieldManager=oracle&force=true"
		err := retry(ctx, func() error {
			response, err := c.Patch(ctx, path, types.ApplyPatchType, o.Root().JSON())
			if err == nil && response.Status >= http.StatusMultipleChoices {
				err = fmt.Errorf("applying %s: %s", o.Label(), response.Body)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// retry gives a server two minutes to become ready.
func retry(ctx context.Context, try func() error) (err error) {
	for end := time.Now().Add(2 * time.Minute); time.Now().Before(end) && ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		if err = try(); err == nil {
			return nil
		}
	}
	return errors.Join(err, ctx.Err())
}

func objectsIn(text string) []*object.Object {
	return object.NewFile("generated", []byte(text)).Objects()
}

// refusal is what a program said as it ended with a status other than 0.
type refusal string

func (r refusal) Error() string { return string(r) }

// run returns the output of a program.
func (c *cluster) run(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	cmd.Env = append(os.Environ(), "KUBECONFIG="+c.kubeconfig, "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := cmd.Output()
	if _, hasRun := errors.AsType[*exec.ExitError](err); hasRun {
		err = refusal(cmp.Or(stderr.String(), err.Error()))
	}
	return string(output), err
}

// answerFrom takes a YAML stream, or the refusal to give one.
func answerFrom(stream string, err error) (answer, error) {
	if cause, isRefused := errors.AsType[refusal](err); isRefused {
		return answer{failure: string(cause)}, nil
	} else if err != nil {
		return answer{}, err
	}
	var objects []json.RawMessage
	for _, o := range objectsIn(stream) {
		objects = append(objects, o.Root().JSON())
	}
	return answerOf(objects)
}
