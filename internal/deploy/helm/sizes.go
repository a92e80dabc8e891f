package helm

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"sync"
	gotemplate "text/template"

	"github.com/Masterminds/sprig/v3"
)

// costlyFunction is a template function, with an estimate of the size of its result.
type costlyFunction struct {
	call reflect.Value
	size func(args []reflect.Value) float64
}

var sprigFunctions = sync.OnceValue(sprig.TxtFuncMap)

var costlyFunctions = sync.OnceValue(func() map[string]costlyFunction {
	builtIn := gotemplate.FuncMap{
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": gotemplate.HTMLEscaper, "js": gotemplate.JSEscaper, "urlquery": gotemplate.URLQueryEscaper,
	}
	all := map[string]costlyFunction{}
	add := func(names string, size func(args []reflect.Value) float64) {
		for name := range strings.FieldsSeq(names) {
			function, ok := builtIn[name]
			if !ok {
				function = sprigFunctions()[name]
			}
			all[name] = costlyFunction{reflect.ValueOf(function), size}
		}
	}
	const wordBytes = 16
	number := func(v reflect.Value) float64 { return float64(v.Int()) }
	length := func(v reflect.Value) float64 { return float64(v.Len()) }
	add("print printf println html js urlquery cat quote squote toString toStrings sortAlpha b64enc b32enc regexQuoteMeta "+
		"deepCopy mustDeepCopy toPrettyJson mustToPrettyJson toRawJson mustToRawJson", totalSize)
	add("concat", func(a []reflect.Value) float64 { return wordBytes * itemsOfLists(a[0]) })
	add("merge mustMerge mergeOverwrite mustMergeOverwrite", sizeOfMerge)
	add("until", func(a []reflect.Value) float64 { return wordBytes * math.Abs(number(a[0])) })
	add("untilStep", func(a []reflect.Value) float64 {
		return wordBytes * math.Abs(number(a[1])-number(a[0])) / max(math.Abs(number(a[2])), 1)
	})
	add("seq", func(a []reflect.Value) float64 {
		bounds := a[0].Interface().([]int)
		switch len(bounds) {
		case 1:
			return wordBytes * math.Abs(float64(bounds[0]))
		case 2:
			return wordBytes * math.Abs(float64(bounds[1])-float64(bounds[0]))
		case 3:
			return wordBytes * math.Abs(float64(bounds[2])-float64(bounds[0])) / max(math.Abs(float64(bounds[1])), 1)
		}
		return 0
	})
	add("repeat", func(a []reflect.Value) float64 { return number(a[0]) * length(a[1]) })
	add("indent nindent", func(a []reflect.Value) float64 {
		return length(a[1]) + number(a[0])*float64(strings.Count(a[1].String(), "\n")+1)
	})
	add("replace", func(a []reflect.Value) float64 {
		return length(a[2]) + length(a[1])*float64(strings.Count(a[2].String(), a[0].String()))
	})
	add("regexReplaceAll mustRegexReplaceAll regexReplaceAllLiteral mustRegexReplaceAllLiteral", sizeOfReplacement)
	add("wrapWith", func(a []reflect.Value) float64 { return length(a[2]) * (1 + length(a[1])/max(number(a[0]), 1)) })
	add("join", func(a []reflect.Value) float64 {
		return totalSize(a) + length(a[0])*itemsOfLists(reflect.ValueOf([]any{a[1].Interface()}))
	})
	return all
})

// sizeOf is about the length of a value as text. It stops counting once that is more than mostValueBytes,
// and gives more than that for a value that contains itself.
func sizeOf(v reflect.Value, depth int) int {
	const perValue = 8
	if depth > mostValueDepth {
		return mostValueBytes + 1
	}
	size := perValue
	switch v.Kind() {
	case reflect.String:
		size += v.Len()
	case reflect.Interface:
		size = sizeOf(v.Elem(), depth)
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return size + v.Len()
		}
		for i := 0; i < v.Len() && size <= mostValueBytes; i++ {
			size += sizeOf(v.Index(i), depth+1)
		}
	case reflect.Map:
		for entries := v.MapRange(); size <= mostValueBytes && entries.Next(); {
			size += sizeOf(entries.Key(), depth+1) + sizeOf(entries.Value(), depth+1)
		}
	}
	return size
}

func totalSize(args []reflect.Value) (total float64) {
	for _, arg := range args {
		total += float64(sizeOf(arg, 0))
	}
	return total
}

// itemsOfLists counts the items of the lists in a list.
func itemsOfLists(lists reflect.Value) (count float64) {
	for _, item := range lists.Seq2() {
		if list := item.Elem(); list.Kind() == reflect.Slice {
			count += float64(list.Len())
		}
	}
	return count
}

// sizeOfMerge is that of the second largest map, since a merge descends only where two maps have the same key.
// Charts do merge a context that contains itself, and that ends.
func sizeOfMerge(args []reflect.Value) float64 {
	largest, second := sizeOf(args[0], 0), 0
	for _, source := range args[1].Seq2() {
		size := sizeOf(source, 0)
		largest, second = max(largest, size), max(second, min(largest, size))
	}
	return float64(second)
}

// sizeOfReplacement counts the matches of a regular expression only where a match at every byte would be too much.
func sizeOfReplacement(args []reflect.Value) float64 {
	text, replacement := args[1].String(), args[2].String()
	groups := float64(len(text)) * float64(1+strings.Count(replacement, "$"))
	worst := groups + float64(len(text)+1)*float64(len(replacement))
	if worst <= mostValueBytes {
		return worst
	}
	pattern, err := regexp.Compile(args[0].String())
	if err != nil {
		return 0 // The function will say so.
	}
	matches := pattern.FindAllStringIndex(text, mostValueBytes/max(len(replacement), 64)+1)
	return groups + float64(len(matches))*float64(max(len(replacement), 64))
}
