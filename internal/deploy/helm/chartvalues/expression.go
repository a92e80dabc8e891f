package chartvalues

import (
	"path"
	"strings"
	"text/template/parse"
)

// pipeline evaluates a pipeline, which may be nil, and assigns its variables.
func (f *frame) pipeline(pipe *parse.PipeNode, dot value) value {
	if pipe == nil {
		return nil
	}
	result := f.commands(pipe, dot)
	for _, v := range pipe.Decl {
		f.assign(v.Ident[0], result, pipe.IsAssign)
	}
	return result
}

func (f *frame) commands(pipe *parse.PipeNode, dot value) (result value) {
	for i, command := range pipe.Cmds {
		arguments := make([]value, 0, len(command.Args))
		for _, n := range command.Args[1:] {
			arguments = append(arguments, f.operand(n, dot, nil))
		}
		if i > 0 {
			arguments = append(arguments, result)
		}
		result = f.operand(command.Args[0], dot, arguments)
	}
	return result
}

// operand evaluates a node. A function or a method is given the arguments.
func (f *frame) operand(n parse.Node, dot value, arguments []value) value {
	f.steps++
	switch n := n.(type) {
	case *parse.IdentifierNode:
		return f.function(n, arguments)
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return f.chain(dot, n.Ident, arguments)
	case *parse.ChainNode:
		return f.chain(f.operand(n.Node, dot, nil), n.Field, arguments)
	case *parse.VariableNode:
		if v := f.variable(n.Ident[0]); v != nil {
			return f.chain(v.value, n.Ident[1:], arguments)
		}
	case *parse.PipeNode:
		return f.pipeline(n, dot)
	case *parse.StringNode:
		return literalOf(n.Text)
	case *parse.NumberNode:
		return value{{kind: number, text: n.Text}}
	case *parse.NilNode:
		return nil
	}
	return unknown
}

// chain reads one field after another. With arguments the last is a method, like that of .Files.Get.
func (f *frame) chain(of value, names []string, arguments []value) (result value) {
	for _, name := range names {
		of = f.field(of, name)
	}
	if len(arguments) == 0 {
		return of
	}
	sources := f.opaque(arguments)
	for _, t := range of {
		if t.kind != files {
			return sources.or(of)
		}
		for _, name := range arguments[0].texts() {
			if wildcard := strings.IndexAny(name, "*?[{"); wildcard >= 0 {
				name = name[:wildcard] + hole
			}
			result = result.or(value{{kind: files, chart: t.chart, text: path.Clean(name)}})
		}
	}
	return result
}
