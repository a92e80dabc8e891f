package helm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/strvals"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// valueMap is values in the form that Helm's libraries take.
type valueMap = map[string]any

// layer is values to which something can be traced.
type layer struct {
	of    *object.Object
	node  *tree.Node
	scope []string // the keys under which the top chart sees a subchart's own values
}

// merge reads values, the weakest first, and merges them as Helm does. It sets each parameter at its place among them.
func (r *renderer) merge(all []Values, parameters []Parameter) (valueMap, *object.Failure) {
	merged := valueMap{}
	for i, v := range all {
		if failure := r.set(merged, parameters, len(all)-i); failure != nil {
			return nil, failure
		}
		read := r.readFile
		if v.File == "" && v.InChart == "" {
			read = r.readNode
		}
		values, failure := read(v)
		if failure != nil {
			return nil, failure
		}
		merged = loader.MergeMaps(merged, values)
	}
	return merged, r.set(merged, parameters, 0)
}

func (r *renderer) readNode(v Values) (values valueMap, failure *object.Failure) {
	if v.Node == nil {
		return nil, nil
	}
	data := v.Node.JSON()
	if json.Unmarshal(data, &values) != nil {
		return nil, object.Failed(r.placeOf(v.Of, v.Node), fmt.Errorf("the values are %s, and must be a map of JSON values", v.Node.Kind))
	}
	r.noteValues(data)
	r.given = append(r.given, layer{of: v.Of, node: v.Node})
	return values, nil
}

func (r *renderer) readFile(v Values) (valueMap, *object.Failure) {
	file, isUsers, err := r.open(v.File, v.InChart)
	switch {
	case errors.Is(err, fs.ErrNotExist) && v.Optional:
		if root := r.parts[0]; v.File != "" || root.archive == "" {
			missing := cmp.Or(v.File, files.Under(root.dir, v.InChart))
			r.overlooked = append(r.overlooked, r.options.Files.Overlooked(missing, r.placeOf(v.Of, v.Node)).Faults...)
		}
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("the values file %s does not exist", cmp.Or(v.InChart, r.options.Files.Name(v.File)))
	case err == nil:
		if fault := tree.CheckAliases(file.Data, false); fault != nil {
			err = limitf("%s:%d: %s", file.Name, fault.Line, fault.Cause)
		}
	}
	if err != nil {
		return nil, object.Failed(r.placeOf(v.Of, v.Node), err)
	}
	r.noteValues(file.Text())
	r.valuesFiles = append(r.valuesFiles, file.Path)
	values, err := loader.LoadValues(bytes.NewReader(file.Text()))
	if err != nil {
		place := r.placeOf(v.Of, v.Node)
		if isUsers {
			place = file.Start()
			place.Line = max(lineOfYAMLError(file.Data, err), 1)
		}
		return nil, object.Failed(place, r.helmError(fmt.Sprintf("failed to parse %s: %v", file.Name, err)))
	}
	if isUsers {
		for _, document := range file.Objects() {
			r.given = append(r.given, layer{of: document, node: document.Root()})
		}
	}
	return values, nil
}

// open reads a file that is given by its path, or by its name in the chart. Only a user's file can be blamed.
func (r *renderer) open(filePath, inChart string) (file *object.File, isUsers bool, err error) {
	root := r.parts[0]
	if filePath == "" && root.archive != "" {
		data, ok := root.file(strings.TrimPrefix(path.Clean("/"+inChart), "/"))
		if !ok {
			return nil, false, fmt.Errorf("%s: %w", inChart, fs.ErrNotExist)
		}
		r.publicNames = append(r.publicNames, inChart)
		return object.NewFile(inChart, data), false, nil
	}
	if filePath == "" {
		filePath = files.Under(root.dir, inChart)
	}
	content, err := r.options.Files.Read(filePath)
	if errors.Is(err, files.ErrTooLarge) {
		return nil, false, limitf("%v", err)
	} else if err != nil {
		return nil, false, err
	}
	r.read, r.publicNames = append(r.read, content.Path), append(r.publicNames, content.Name)
	return r.options.Files.Open(content), !r.InCache || !files.Within(content.Path, root.dir), nil
}

// noteValues takes the text of values, which tpl may run as a template, and which no message may quote.
func (r *renderer) noteValues(text []byte) {
	r.questions.read(text)
	r.valueTexts = append(r.valueTexts, text)
}

// argument is what follows --set.
func (p Parameter) argument() string { return strings.TrimPrefix(p.Key+"="+p.Value, "=") }

func (p Parameter) isFile() bool { return p.File != "" || p.InChart != "" }

// strength orders parameters as Helm orders its flags, wherever they stand on the command line.
func (p Parameter) strength() int {
	return slices.Index([]bool{p.IsJSON, !p.IsString && !p.isFile() && !p.IsLiteral, p.IsString, p.isFile(), p.IsLiteral}, true)
}

// set applies the parameters that have some number of overriders. One from a file gets that file's text as its Value.
func (r *renderer) set(values valueMap, parameters []Parameter, overriders int) *object.Failure {
	for i := range parameters {
		p := &parameters[i]
		if p.Overriders != overriders {
			continue
		}
		argument, parse := p.argument(), strvals.ParseInto
		switch {
		case p.isFile():
			file, _, err := r.open(p.File, p.InChart)
			if err != nil {
				return object.Failed(r.placeOf(p.Of, p.Node), err)
			}
			p.Value, argument = string(file.Data), p.Key+"=file"
			parse = func(argument string, into valueMap) error {
				return strvals.ParseIntoFile(argument, into, func([]rune) (any, error) { return p.Value, nil })
			}
		case p.IsLiteral:
			parse = strvals.ParseLiteralInto
		case p.IsString:
			parse = strvals.ParseIntoString
		case p.IsJSON:
			parse = strvals.ParseJSON
		}
		r.questions.read([]byte(p.Value))
		if err := parse(argument, values); err != nil {
			return object.Failed(r.placeOf(p.Of, p.Node), r.helmError("failed parsing --set data: "+err.Error()))
		}
	}
	return nil
}

// findLayers lists the values that the user wrote, the strongest first: those of the request, and then the charts' own.
func (r *renderer) findLayers() []layer {
	layers := slices.DeleteFunc(slices.Clone(r.given), func(l layer) bool { return l.of == nil })
	slices.Reverse(layers)
	for _, c := range r.enabled {
		isReplaced := c.part.parent == nil && len(r.Defaults) > 0
		if document := r.document(c.part, ValuesFile); document != nil && !isReplaced {
			layers = append(layers, layer{document, document.Root(), c.scope})
		}
	}
	return layers
}
