package helm

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	gotemplate "text/template"
	"time"
)

// standIns replace the template functions whose results differ from run to run. There are two sets of them,
// whose results always differ, so that a second run shows which fields such a function has made.
type standIns struct {
	shift  int // 0 for the usual set, and 1 for the other
	calls  map[string]int
	isUsed bool
}

func newStandIns(other bool) *standIns {
	s := &standIns{calls: map[string]int{}}
	if other {
		s.shift = 1
	}
	return s
}

const (
	digits       = "0123456789"
	letters      = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alphanumeric = letters + digits
)

func (s *standIns) functions() gotemplate.FuncMap {
	textOf := func(alphabet string) func(int) (string, error) {
		return func(length int) (string, error) { return s.text(alphabet, length), checkLength(length) }
	}
	functions := gotemplate.FuncMap{
		"randAlphaNum": textOf(alphanumeric), "randAlpha": textOf(letters), "randNumeric": textOf(digits), "randAscii": textOf(alphanumeric),
		"randBytes": func(length int) (string, error) {
			return base64.StdEncoding.EncodeToString([]byte(s.text(alphanumeric, length))), checkLength(length)
		},
		"randInt": func(low, high int) int { return low + (s.source("randInt").IntN(high-low)+s.shift)%(high-low) },
		"uuidv4": func() string {
			hex := s.text("abcdef"+digits, 30)
			return fmt.Sprintf("%s-%s-4%s-8%s-%s", hex[:8], hex[8:12], hex[12:15], hex[15:18], hex[18:])
		},
		"shuffle": func(text string) string {
			s.isUsed = true
			runes := []rune(text)
			cut := min(s.shift, len(runes))
			return string(runes[cut:]) + string(runes[:cut])
		},
		// Sprig gives these in the random order of a Go map.
		"keys": func(all ...valueMap) []string {
			keys := []string{}
			for _, m := range all {
				keys = append(keys, slices.Sorted(maps.Keys(m))...)
			}
			return keys
		},
		"values": func(m valueMap) []any {
			values := []any{}
			for _, key := range slices.Sorted(maps.Keys(m)) {
				values = append(values, m[key])
			}
			return values
		},
	}
	maps.Copy(functions, s.timeFunctions())
	maps.Copy(functions, s.keyFunctions())
	return functions
}

const longestRandomText = 1 << 20

func checkLength(length int) error {
	if length > longestRandomText {
		return limitf("its templates ask for a random text that is longer than the limit of %d MiB", longestRandomText>>20)
	}
	return nil
}

// source counts the calls for each purpose apart, so that a change elsewhere in a chart seldom changes a result.
func (s *standIns) source(purpose string) *rand.Rand {
	s.isUsed = true
	s.calls[purpose]++
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, purpose, s.calls[purpose]))))
}

// text starts with one of the first characters of the alphabet, so that YAML takes it for a number only if it must.
func (s *standIns) text(alphabet string, length int) string {
	const firstChoices = 4
	source, text := s.source(fmt.Sprint(alphabet, length)), make([]byte, max(min(length, longestRandomText), 0))
	for i := range text {
		if i == 0 {
			text[i] = alphabet[1+source.IntN(firstChoices)+s.shift]
		} else {
			text[i] = alphabet[(source.IntN(len(alphabet))+s.shift)%len(alphabet)]
		}
	}
	return string(text)
}

// now differs between the two sets in every part of a date.
func (s *standIns) now() time.Time {
	s.isUsed = true
	n := s.shift
	return time.Date(2026+n, time.Month(10+n), 10+n, 10+n, 10+n, 10+n, n*111_111_111, time.UTC)
}

// timeFunctions also use UTC in place of the machine's time zone.
func (s *standIns) timeFunctions() gotemplate.FuncMap {
	// Sprig takes anything that is neither a time nor an integer for the present.
	timeOf := func(date any) time.Time {
		switch date := date.(type) {
		case time.Time:
			return date
		case *time.Time:
			return *date
		case int, int32, int64:
			return time.Unix(reflect.ValueOf(date).Int(), 0)
		}
		return s.now()
	}
	inZone := func(layout string, date any, zone string) string {
		location, err := time.LoadLocation(zone)
		if err != nil || location == time.Local {
			location = time.UTC
		}
		return timeOf(date).In(location).Format(layout)
	}
	round := sprigFunctions()["durationRound"].(func(any) string)
	return gotemplate.FuncMap{
		"now": s.now, "dateInZone": inZone, "date_in_zone": inZone,
		"date":           func(layout string, date any) string { return inZone(layout, date, "UTC") },
		"htmlDate":       func(date any) string { return inZone(time.DateOnly, date, "UTC") },
		"htmlDateInZone": func(date any, zone string) string { return inZone(time.DateOnly, date, zone) },
		"ago":            func(date any) string { return s.now().Sub(timeOf(date)).Round(time.Second).String() },
		"mustToDate":     time.Parse,
		"toDate": func(layout, text string) time.Time {
			date, _ := time.Parse(layout, text) // Sprig gives the zero time too.
			return date
		},
		"durationRound": func(duration any) string {
			if date, ok := duration.(time.Time); ok {
				duration = int64(s.now().Sub(date))
			}
			return round(duration)
		},
	}
}
