package shape

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// is reports whether n is of the kind, and makes it a fault if not.
func (w *walker) is(n *tree.Node, want tree.Kind, in finding.Releases) bool {
	if n.Kind == want {
		return true
	}
	WrongType(w.j.At(n, in), want.String())
	return false
}

// WrongType reports a value that is not what is wanted, like "a string", and says how YAML came to read it so.
func WrongType(v judge.Value, want string) {
	n := v.Node()
	defer judge.Mute(n)
	fault := v.Report(rule.WrongType, "must be %s, not %s", want, n.Kind)
	if fault == nil {
		return
	}
	scalar := n.Kind >= tree.Bool && n.Kind <= tree.Float
	switch {
	case want == "a string" && scalar && v.IsSecret():
		fault.Explain("Quote the value.")
	case want == "a string" && scalar:
		fault.Explain("Unquoted, %s is %s. Quote it: %q.", n.Text, n.Kind, n.Text)
	case n.Style&tree.Quoted != 0 && !tree.IsPlainString(n.Text) && n.Text != "" && want != "a list" && want != "a map":
		fault.Explain("Remove the quotes.")
	case want == "a list" && n.Kind != tree.Null:
		fault.Explain("Start each item with a dash.")
	}
}

func (w *walker) scalar(n *tree.Node, class class, in finding.Releases) {
	switch class {
	case text:
		w.is(n, tree.String, in)
	case boolean:
		w.is(n, tree.Bool, in)
	case int64Value:
		w.is(n, tree.Int, in)
	case number:
		if n.Kind != tree.Int {
			w.is(n, tree.Float, in)
		}
	case int32Value, intOrString:
		w.smallInteger(n, class, in)
	case quantity:
		w.quantity(n, in)
	case timestamp:
		w.time(n, time.RFC3339, "2030-01-31T12:00:00Z", in)
	case microTimestamp:
		w.time(n, "2006-01-02T15:04:05.000000Z07:00", "2030-01-31T12:00:00.000000Z", in)
	case base64Value:
		w.base64(n, in)
	}
}

func (w *walker) smallInteger(n *tree.Node, class class, in finding.Releases) {
	switch {
	case class == intOrString && n.Kind == tree.String:
	case class == intOrString && n.Kind != tree.Int:
		WrongType(w.j.At(n, in), "an integer or a string")
	case w.is(n, tree.Int, in) && (n.Int() > math.MaxInt32 || n.Int() < math.MinInt32):
		w.j.At(n, in).Report(rule.OutOfRange, "does not fit in a 32-bit integer")
		judge.Mute(n)
	}
}

func (w *walker) time(n *tree.Node, layout, example string, in finding.Releases) {
	if !w.is(n, tree.String, in) {
		return
	}
	if _, err := time.Parse(layout, n.Text); err != nil {
		w.j.At(n, in).Report(rule.InvalidValue, "must be a time like %s", example)
		judge.Mute(n)
	}
}

func (w *walker) base64(n *tree.Node, in finding.Releases) {
	if (n.Kind == tree.List && len(n.Items) == 0) || !w.is(n, tree.String, in) {
		return // Go decodes bytes from a list too.
	}
	if _, err := base64.StdEncoding.DecodeString(n.Text); err != nil {
		fault := w.j.At(n, in).Report(rule.InvalidValue, "is not base64")
		if w.j.Kind == "Secret" {
			fault.Explain("Encode it, or move it to stringData, which takes plain text.")
		}
		judge.Mute(n)
	}
}

func (w *walker) quantity(n *tree.Node, in finding.Releases) {
	if n.Kind == tree.Int || n.Kind == tree.Float {
		return
	}
	v := w.j.At(n, in)
	if n.Kind != tree.String {
		WrongType(v, "a quantity")
		return
	}
	if _, ok := Quantity(n); ok {
		return
	}
	fault := v.Report(rule.InvalidQuantity, "is %s, which is not a quantity", v)
	if fault != nil {
		fault.Message += quantityAdvice(n.Text)
		fault.Explain("A quantity is a number and one of m, k, M, G, T or Ki, Mi, Gi, Ti, with no space and no B.")
	}
	judge.Mute(n)
}

// Quantity parses a node as a server would.
func Quantity(n *tree.Node) (resource.Quantity, bool) {
	if n == nil || n.Kind == tree.Null {
		return resource.Quantity{}, true
	}
	text := strings.Trim(n.Text, " ")
	switch n.Kind {
	case tree.Int:
		return *resource.NewQuantity(n.Int(), resource.DecimalSI), true
	case tree.Float:
		text = strconv.FormatFloat(n.Float(), 'f', -1, 64)
	}
	// The library takes minutes over an exponent in the billions.
	if i := strings.IndexAny(text, "eE"); i >= 0 && len(text)-i > 6 {
		return resource.Quantity{}, false
	}
	q, err := resource.ParseQuantity(text)
	return q, err == nil
}

func quantityAdvice(text string) string {
	unit := strings.TrimLeft(text, "0123456789.")
	number := text[:len(text)-len(unit)]
	unit = strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(unit)), "B")
	switch prefix := strings.TrimSuffix(unit, "I"); {
	case number == "" || len(prefix) != 1 || !strings.ContainsAny(prefix, "KMGTPE"):
		return ""
	case prefix != unit:
		return "; write " + number + prefix + "i"
	default:
		return "; write " + number + strings.Replace(prefix, "K", "k", 1) + " or " + number + prefix + "i"
	}
}
