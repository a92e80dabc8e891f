package secret

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Filter takes secret values out of one message. It is shown each value in turn and keeps none of them.
//
// It finds a value whole or line by line, in either case, encoded as a template might, or decoded from base64, and any part of it that is in
// quotes or is unlike a word. It leaves what is made only of ordinary words: those of which messages are made,
// and those that it was told are public, such as the names of files and keys.
type Filter struct {
	message, lower string
	parts          []span          // of the message: what is in quotes, and what is unlike a word
	encoded        map[span]string // the runs of base64, decoded
	found          map[span]bool
	public         map[string]bool // for each word of the message
}

type span struct{ from, to int }

const (
	longestMessage = 8 << 10
	shortestValue  = 3
)

type expressions struct {
	quotation, place, quote, word, base64 *regexp.Regexp
}

var patterns = sync.OnceValue(func() expressions {
	return expressions{
		// How the YAML libraries quote their input, whoever wrote it.
		quotation: regexp.MustCompile("(?s)(unknown anchor |anchor )'[^']*'( referenced| value contains itself)|" +
			"(cannot (?:unmarshal|decode) !\\S+ )`.*`|(invalid map key: |unsupported map key of type: ).*"),
		place:  regexp.MustCompile(`\bline \d+|\.(?:ya?ml|tpl|txt|json):\d+(?::\d+)?`),
		quote:  regexp.MustCompile("[\"'`]|\\\\."),
		word:   regexp.MustCompile(`[\pL\pN]+`),
		base64: regexp.MustCompile(`[A-Za-z0-9+/]{6,}`),
	}
})

// NewFilter starts on a message.
func NewFilter(message string) *Filter {
	p := patterns()
	message = p.quotation.ReplaceAllString(message, "${1}${3}${4}"+Hidden+"${2}")
	if len(message) > longestMessage { // Not within a word, whose start would no longer be known for a value's.
		message = message[:strings.LastIndexAny(message[:longestMessage], " \n")+1] + "…"
	}
	f := &Filter{
		message: message, lower: lower(message),
		encoded: map[span]string{}, found: map[span]bool{}, public: map[string]bool{},
	}
	quotes := p.quote.FindAllStringIndex(message, -1)
	for i := 1; i < len(quotes); i++ {
		from := quotes[i-1][1]
		if opening := quotes[i-1][0]; message[opening] != '\\' && opening > 0 && !isNoLetter(rune(message[opening-1])) {
			continue // It closes a quotation, or is an apostrophe.
		}
		f.parts = append(f.parts, span{from, from + len(strings.TrimSuffix(message[from:quotes[i][0]], "..."))})
	}
	for _, at := range p.word.FindAllStringIndex(message, -1) {
		f.public[f.lower[at[0]:at[1]]] = false
		if unlikeAWord(message[at[0]:at[1]]) {
			f.parts = append(f.parts, span{at[0], at[1]})
		}
	}
	for _, at := range p.base64.FindAllStringIndex(message, -1) {
		once := decode(message[at[0]:at[1]])
		padding := len(message[at[1]:]) - len(strings.TrimLeft(message[at[1]:], "="))
		f.encoded[span{at[0], at[1] + padding}] = once + "\n" + decode(once)
	}
	f.Public(ordinaryWords)
	return f
}

// Public says that the words of a text are no secret.
func (f *Filter) Public(text string) {
	for word := range strings.FieldsFuncSeq(lower(text), isNoLetter) {
		if _, used := f.public[word]; used {
			f.public[word] = true
		}
	}
}

// Unseen says that there are values which the filter cannot be shown. It hides all but ordinary words.
func (f *Filter) Unseen() {
	for _, part := range f.parts {
		f.found[part] = true
	}
	for _, at := range patterns().word.FindAllStringIndex(f.message, -1) {
		f.found[span{at[0], at[1]}] = true
	}
}

// Value hides a value.
func (f *Filter) Value(value string) {
	f.hide(value)
	if decoded := decode(value); utf8.ValidString(decoded) {
		f.hide(decoded)
	}
}

func (f *Filter) hide(value string) {
	if value = strings.TrimSpace(value); len(value) < shortestValue {
		return
	}
	folded := lower(value)
	for _, part := range f.parts {
		if part.to-part.from >= shortestValue && strings.Contains(folded, f.lower[part.from:part.to]) {
			f.found[part] = true
		}
	}
	for at, decoded := range f.encoded {
		if strings.Contains(decoded, value) || (len(decoded) > 8 && strings.Contains(value, decoded[:8])) {
			f.found[at] = true
		}
	}
	for _, spelling := range []string{value, url.QueryEscape(value), hex.EncodeToString([]byte(value)), base32.StdEncoding.EncodeToString([]byte(value))} {
		f.find(spelling)
	}
	for piece := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("\r\n\"\\", r) }) {
		f.find(strings.TrimSpace(piece))
	}
	for word := range strings.FieldsFuncSeq(value, isNoLetter) {
		if unlikeAWord(word) {
			f.find(word)
		}
	}
}

// find marks where a text stands. One that is like a word must not be just a part of a longer one.
func (f *Filter) find(text string) {
	if len(text) < shortestValue {
		return
	}
	anywhere, text := unlikeAWord(text), lower(text)
	for from := 0; ; from += len(text) {
		i := strings.Index(f.lower[from:], text)
		if i < 0 {
			return
		}
		from += i
		if at := (span{from, from + len(text)}); anywhere || (f.isEdge(at.from) && f.isEdge(at.to)) {
			f.found[at] = true
		}
	}
}

func (f *Filter) isEdge(at int) bool {
	before, _ := utf8.DecodeLastRuneInString(f.lower[:at])
	after, _ := utf8.DecodeRuneInString(f.lower[at:])
	return isNoLetter(before) || isNoLetter(after) || (at > 1 && f.lower[at-2] == '\\')
}

// String is the message as it may be shown.
func (f *Filter) String() string {
	hidden := make([]bool, len(f.message))
	places := patterns().place.FindAllStringIndex(f.message, -1)
	for at := range f.found {
		inPlace := slices.ContainsFunc(places, func(place []int) bool { return place[0] <= at.from && at.to <= place[1] })
		if !inPlace && !f.isOrdinary(f.lower[at.from:at.to]) {
			for i := at.from; i < at.to; i++ {
				hidden[i] = true
			}
		}
	}
	var out strings.Builder
	for i := range hidden {
		if !hidden[i] {
			out.WriteByte(f.message[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(Hidden)
		}
	}
	return out.String()
}

func (f *Filter) isOrdinary(text string) bool {
	const longestCount = 3
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n-_./:,=()[]{}<>", r) }) {
		if !f.public[word] && (len(word) > longestCount || strings.Trim(word, "v0123456789") != "") {
			return false
		}
	}
	return true
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

// unlikeAWord picks what would hardly be in a message by chance: it is long, has digits, or is all in capitals.
func unlikeAWord(text string) bool {
	const short, long = 6, 16
	return len(text) >= long ||
		len(text) >= short && (strings.ContainsAny(text, "0123456789") || text == strings.ToUpper(text))
}

// lower keeps the length of the text.
func lower(text string) string {
	out := []byte(text)
	for i, c := range out {
		if c >= 'A' && c <= 'Z' {
			out[i] = c | 0x20
		}
	}
	return string(out)
}

// decode reads as much of a text as is base64.
func decode(text string) string {
	data, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	return string(data)
}

// ordinaryWords are those of which our messages, helm's and kustomize's are made. A value may be one too.
const ordinaryWords = `a additional alias all allowed already an anchor and annotations any api apiversion app are argument
	array as at bad base64 be block bool boolean build but by call calling can cannot change character chart check
	column config configmap contains context convert converting could crd data debug decode default defined dependencies
	deployment did directory document does duplicate empty enabled end entry enum env error evaluate evaluating executing
	execution exist expected fail failed fails false field file files find float64 following for format found from
	function generator got has have helm hidden http https id illegal in include incompatible index info input
	install int int64 integer interface invalid io is it item items its json key keys kind kubernetes kubeversion
	kustomization kustomize label labels least length line list literal load loading map mapping match matches maximum
	may meet merge metadata minimum missing more must name namespace nil no node none not null number object of off on
	one only opaque open or parse parsing patch path pattern pointer properties property range read referenced release
	render required requires resource resources rule scalar schema secret service set should source spec specifications
	start stream string stringdata such target template templates test than that the this to token too tpl true type
	unable undefined unexpected unknown unmarshal unsupported use valid validation value values version want was which
	while with wrong yaml yes`
