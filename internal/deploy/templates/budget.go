// Package templates runs the Go templates of ApplicationSets and their like. They come with the input and run in this
// process, so they get only functions that read nothing but their arguments, and a budget of time and memory.
package templates

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"text/template/parse"

	"github.com/kubelore/kubelore/internal/object"
)

// The limits of one object's templates.
const (
	maxObjects     = 10_000
	maxValueBytes  = 1 << 20  // of one filled text, or one result of a function
	maxOutputBytes = 32 << 20 // of all the filled texts
	maxSteps       = 1_000_000

	bytesPerStep = 256 // Work on a long text counts as several steps.
	stepsPerCall = 64  // of a named template, whose recursion uses up the stack
)

// Budget is what the templates of one object have spent. Once it has passed a limit, each further request fails with an
// *object.LimitError. The zero value has spent nothing.
type Budget struct {
	steps, output int
	err           error
}

// Err says which limit was passed, or is nil.
func (b *Budget) Err() error { return b.err }

func limit(format string, number int) error {
	return &object.LimitError{Message: fmt.Sprintf(format, number)}
}

// Spend counts steps.
func (b *Budget) Spend(steps int) error {
	b.steps += steps
	if b.steps > maxSteps && b.err == nil {
		b.err = limit("its generators and templates take more than the limit of %d steps", maxSteps)
	}
	return b.err
}

// AllowObjects refuses too many objects, or sets of parameters for them.
func (b *Budget) AllowObjects(count int) error {
	if count > maxObjects && b.err == nil {
		b.err = limit("its generators make more than the limit of %d objects", maxObjects)
	}
	return b.err
}

// AllowValue refuses one value that is too large.
func (b *Budget) AllowValue(size int) error {
	if size > maxValueBytes && b.err == nil {
		b.err = limit("its template makes a value larger than the limit of %d MiB", maxValueBytes>>20)
	}
	return b.err
}

// Emit counts a filled text.
func (b *Budget) Emit(text string) error {
	b.output += len(text)
	if b.output > maxOutputBytes && b.err == nil {
		b.err = limit("the objects that it makes are larger than the limit of %d MiB", maxOutputBytes>>20)
	}
	return b.err
}

// limitedBuffer holds one filled text.
type limitedBuffer struct {
	text   bytes.Buffer
	budget *Budget
}

func (w *limitedBuffer) Write(more []byte) (int, error) {
	if err := w.budget.AllowValue(w.text.Len() + len(more)); err != nil {
		return 0, err
	}
	return w.text.Write(more)
}

// stepFunction is the name under which a metered template spends steps.
const stepFunction = "kubeloreStep"

// meter makes a parsed template spend steps in each turn of a loop, and each call of a named template.
func meter(t *template.Template) {
	for _, defined := range t.Templates() {
		meterLoops(defined.Root)
		steps := 1
		if defined != t {
			steps = stepsPerCall
		}
		chargeFor(defined.Root, steps)
	}
}

func meterLoops(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, n := range list.Nodes {
		var branch *parse.BranchNode
		switch n := n.(type) {
		case *parse.IfNode:
			branch = &n.BranchNode
		case *parse.WithNode:
			branch = &n.BranchNode
		case *parse.RangeNode:
			branch = &n.BranchNode
			chargeFor(n.List, 1)
		default:
			continue
		}
		meterLoops(branch.List)
		meterLoops(branch.ElseList)
	}
}

// chargeFor opens a list with an action that spends some steps, and one more for each of the list's nodes.
func chargeFor(list *parse.ListNode, steps int) {
	steps += len(list.Nodes)
	count := &parse.NumberNode{NodeType: parse.NodeNumber, IsInt: true, Int64: int64(steps), Text: strconv.Itoa(steps)}
	command := &parse.CommandNode{NodeType: parse.NodeCommand, Args: []parse.Node{parse.NewIdentifier(stepFunction), count}}
	pipe := &parse.PipeNode{NodeType: parse.NodePipe, Cmds: []*parse.CommandNode{command}}
	list.Nodes = slices.Insert(list.Nodes, 0, parse.Node(&parse.ActionNode{NodeType: parse.NodeAction, Pipe: pipe}))
}

// metered wraps functions so that they spend steps for the size of their arguments, and make no value past the limit.
func (b *Budget) metered(functions template.FuncMap) template.FuncMap {
	all := template.FuncMap{stepFunction: func(steps int) (string, error) { return "", b.Spend(steps) }}
	for name, function := range functions {
		inner := reflect.ValueOf(function)
		call := inner.Call
		if inner.Type().IsVariadic() {
			call = inner.CallSlice
		}
		all[name] = reflect.MakeFunc(inner.Type(), func(args []reflect.Value) []reflect.Value {
			if b.Spend(1+cost(name, args)/bytesPerStep) != nil {
				panic(b.err) // The template package makes an error of it.
			}
			results := call(args)
			if b.AllowValue(sizeOf(results[0], maxValueBytes)) != nil {
				panic(b.err)
			}
			return results
		}).Interface()
	}
	return all
}

// padding matches the widths and precisions in a format, and its stars, which take one from an argument.
var padding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-+# \d.*\[\]]+`) })

// cost is an upper bound on the bytes that a call works through, and so on the size of its result.
func cost(name string, args []reflect.Value) int {
	const most = maxSteps * bytesPerStep
	var sum, largest, second int64
	for _, arg := range args {
		size := int64(sizeOf(arg, most))
		sum, largest, second = sum+size, max(largest, size), max(second, min(largest, size))
	}
	if isQuadratic(name) {
		sum += min(largest, 1<<24) * min(second, 1<<24)
	}
	switch name {
	case "uniq", "mustUniq", "toPrettyJson", "mustToPrettyJson", "toYaml":
		sum += min(largest, 1<<24) * min(largest, 1<<24) / bytesPerStep
	case "repeat", "indent", "nindent", "until", "untilStep", "seq": // A number multiplies the result.
		sum += min(largestNumber(args), most) * sum
	case "split", "splitn", "splitList", "fromYaml", "fromYamlArray", "fromJson", "mustFromJson": // Each byte may become an item.
		sum *= 64
	case "printf":
		const widest = 1_000_000 // that package fmt takes
		for _, flags := range padding().FindAllString(args[0].String(), -1) {
			sum += largest
			if len(flags) > len("%-999") || slices.Contains([]byte(flags), '*') {
				sum += widest
			}
		}
	}
	const copies = 4 // A result is built up in a buffer that grows.
	return int(min(copies*sum, most))
}

// sizeOf is about the length of a value when it is printed. It stops counting once that is past the most.
func sizeOf(v reflect.Value, most int) int {
	const overhead = 8
	size := overhead
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		return sizeOf(v.Elem(), most)
	case reflect.Slice:
		for i := 0; i < v.Len() && size <= most; i++ {
			size += overhead + sizeOf(v.Index(i), most-size)
		}
	case reflect.Map:
		for entries := v.MapRange(); size <= most && entries.Next(); {
			size += overhead + sizeOf(entries.Key(), most-size) + sizeOf(entries.Value(), most-size)
		}
	default:
	}
	return size
}

// isQuadratic reports whether a function may go through one argument for each part of another.
func isQuadratic(name string) bool {
	return strings.Contains(strings.ToLower(name), "regex") ||
		slices.Contains([]string{"replace", "join", "wrapWith", "without", "mustWithout"}, name)
}

func largestNumber(args []reflect.Value) (largest int64) {
	for _, arg := range args {
		switch {
		case arg.CanInt():
			largest = max(largest, arg.Int(), -max(arg.Int(), -math.MaxInt64))
		case arg.Kind() == reflect.Slice && arg.Type().Elem().Kind() == reflect.Int:
			for i := range arg.Len() {
				largest = max(largest, largestNumber([]reflect.Value{arg.Index(i)}))
			}
		}
	}
	return largest
}
