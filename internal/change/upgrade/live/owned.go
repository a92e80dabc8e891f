package live

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// fieldSet is the fields of a managedFields entry: f:NAME is a field, and k:KEYS, v:VALUE and i:INDEX are items of a list.
type fieldSet map[string]fieldSet

func (s fieldSet) add(other fieldSet) {
	for key, below := range other {
		if s[key] == nil {
			s[key] = fieldSet{}
		}
		s[key].add(below)
	}
}

// ownsContent is false for a manager that only adds finalizers, labels or a status, as a controller does.
func (s fieldSet) ownsContent() bool {
	for key := range s {
		if strings.HasPrefix(key, "f:") && key != "f:metadata" && key != "f:status" {
			return true
		}
	}
	return false
}

// of cuts a value down to the set, and so leaves out what the server and its controllers have added.
func (s fieldSet) of(value any) any {
	if len(s) == 0 {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		owned := map[string]any{}
		for key, entry := range value {
			if below, ok := s["f:"+key]; ok {
				owned[key] = below.of(entry)
			}
		}
		return owned
	case []any:
		owned := []any{}
		for i, item := range value {
			for key, below := range s {
				if picks(key, i, item) {
					owned = append(owned, below.of(item))
					break
				}
			}
		}
		return owned
	}
	return value
}

func picks(key string, index int, item any) bool {
	how, text, _ := strings.Cut(key, ":")
	var want any
	if json.Unmarshal([]byte(text), &want) != nil {
		return false
	}
	switch how {
	case "i":
		return text == strconv.Itoa(index)
	case "k":
		keys, _ := want.(map[string]any)
		fields, _ := item.(map[string]any)
		for name, value := range keys {
			// A key may be spelt with its default, which the item leaves out.
			if has, ok := fields[name]; ok && !sameJSON(has, value) {
				return false
			}
		}
		return true
	}
	return how == "v" && sameJSON(item, want)
}

func sameJSON(a, b any) bool {
	if whole, ok := a.(int64); ok {
		a = float64(whole)
	}
	return reflect.DeepEqual(a, b)
}
