package constraint

import (
	"cmp"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/api/resource"
)

// spell writes a scalar as the values of a test are written.
func spell(value any) (text string, isScalar bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case bool:
		return strconv.FormatBool(value), true
	case int64:
		return strconv.FormatInt(value, 10), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	}
	return "", false
}

func cut(value any, before, after string) any {
	text, isText := value.(string)
	switch {
	case before == "" && after == "":
		return value
	case !isText:
		return nil
	case before != "":
		text, _, _ = strings.Cut(text, before)
		return text
	}
	if parts := strings.Split(text, after); len(parts) > 1 {
		return parts[1]
	}
	return nil
}

// convert reads a value in some way. It returns nil if that cannot be done.
func convert(value any, as Reading) any {
	text, isScalar := spell(value)
	if as == "" {
		return value
	}
	if !isScalar {
		return nil
	}
	switch as {
	case Length:
		return int64(utf8.RuneCountInString(text))
	case Bytes:
		return int64(len(text))
	case Lowercase:
		return strings.ToLower(text)
	case Integer:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n
		}
	case Duration:
		if d, err := time.ParseDuration(text); err == nil {
			return int64(d)
		}
		if d, err := model.ParseDuration(text); err == nil {
			return int64(d)
		}
	case Quantity:
		if q, ok := parseQuantity(text); ok {
			return q.AsApproximateFloat64()
		}
	case Scheme:
		if u, err := url.ParseRequestURI(text); err == nil {
			return u.Scheme
		}
	}
	return nil
}

// parseQuantity refuses a long exponent, on which the parser would spend minutes.
func parseQuantity(text string) (resource.Quantity, bool) {
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); len(exponent) > len("-100") {
		return resource.Quantity{}, false
	}
	q, err := resource.ParseQuantity(text)
	return q, err == nil
}

// constant reads the value with which a test compares.
func constant(text string, as Reading) any {
	if as == Duration || as == Quantity {
		return convert(text, as)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return n
	}
	return nil
}

func relates(a any, relation Relation, b any) bool {
	order, areNumbers := compareNumbers(a, b)
	if !areNumbers {
		return b != nil && (relation == Equal || relation == Unequal) && reflect.DeepEqual(a, b) == (relation == Equal)
	}
	switch relation {
	case Equal:
		return order == 0
	case Unequal:
		return order != 0
	case Below:
		return order < 0
	case AtMost:
		return order <= 0
	case Above:
		return order > 0
	}
	return order >= 0
}

func compareNumbers(a, b any) (order int, ok bool) {
	wholeA, isWholeA := a.(int64)
	wholeB, isWholeB := b.(int64)
	if isWholeA && isWholeB {
		return cmp.Compare(wholeA, wholeB), true
	}
	realA, isRealA := a.(float64)
	realB, isRealB := b.(float64)
	// Of each pair of a whole and a real number, one is zero.
	return cmp.Compare(realA+float64(wholeA), realB+float64(wholeB)), (isWholeA || isRealA) && (isWholeB || isRealB)
}
