package helm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Helm has no switch against a chart that would have it download, read outside the fence, or expand aliases without end.

func vetAliases(data []byte) error {
	if err := tree.CheckAliases(data, false); err != nil {
		return err
	}
	return nil
}

// vetSchema compiles a schema that names another, as helm would, but with a loader that refuses.
func (o Options) vetSchema(ctx context.Context, data []byte) error {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if o.FetchRemote && !o.Files.Fence.Closed() || !namesAnother(data) {
		return nil
	}
	const address = "file:///values.schema.json"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	compiler, loader := jsonschema.NewCompiler(), &schemaLoader{Options: o, ctx: ctx}
	compiler.UseLoader(loader)
	if err = compiler.AddResource(address, document); err == nil {
		_, err = compiler.Compile(address)
	}
	switch {
	case loader.refused != nil:
		return loader.refused
	case err != nil:
		return errors.New(strings.Join(strings.Fields(err.Error()), " "))
	}
	return nil
}

// namesAnother looks at every key, repeated ones too, for a reference that is not to a part of the same file.
func namesAnother(schema []byte) bool {
	draft := regexp.MustCompile(`^https?://json-schema\.org/(draft-0[467]/|draft/20(19-09|20-12)/)?schema#?$`)
	decoder, key := json.NewDecoder(bytes.NewReader(schema)), ""
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			return false // At the end, or at a fault that helm will report.
		}
		text, isText := token.(string)
		isReference := slices.Contains([]string{"$ref", "$dynamicRef", "$recursiveRef"}, key)
		if isText && (isReference && !strings.HasPrefix(text, "#") || key == "$schema" && !draft.MatchString(text)) {
			return true
		}
		key = text
	}
}

var errRemoteSchema = errors.New("which is remote; pass --fetch-remote to download it")

type schemaLoader struct {
	Options
	ctx     context.Context // The compiler passes none to its loader.
	refused error
}

func (l *schemaLoader) Load(address string) (any, error) {
	shown, _, _ := strings.Cut(address, "?")
	if _, afterCredentials, ok := strings.Cut(shown, "@"); ok {
		shown = afterCredentials
	}
	switch scheme, _, _ := strings.Cut(strings.ToLower(address), ":"); {
	case scheme == "urn": // Helm takes it for a schema that allows anything.
		return true, nil
	case scheme == "file" && l.admits(address):
		return jsonschema.FileLoader{}.Load(address)
	case scheme == "file" || l.Files.Fence.Trust() == fence.Untrusted:
		l.refused = fmt.Errorf("it refers to %s, %s", shown, l.Files.Fence.Trust().Refusal())
	case l.FetchRemote: // A remote schema may in turn refer to a local file.
		schema, err := downloadSchema(l.ctx, address)
		if err == nil {
			return schema, nil
		}
		l.refused = fmt.Errorf("it refers to %s, which could not be downloaded: %w", shown, err)
	default:
		l.refused = fmt.Errorf("it refers to %s, %w", shown, errRemoteSchema)
	}
	return nil, l.refused
}

func (l *schemaLoader) admits(address string) bool {
	path, err := jsonschema.FileLoader{}.ToFile(address)
	return err == nil && l.Files.Fence.Trust() != fence.Untrusted && l.Files.Fence.Admit(path) == nil
}

// downloadSchema keeps the address, which may hold credentials, out of its errors.
func downloadSchema(ctx context.Context, address string) (any, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	response, err := (&http.Client{Timeout: timeLimit}).Do(request)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	return jsonschema.UnmarshalJSON(io.LimitReader(response.Body, tree.MaxDocumentBytes))
}
