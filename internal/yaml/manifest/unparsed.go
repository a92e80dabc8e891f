package manifest

import (
	"bytes"
	"errors"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// IsForeign reports whether a file that does not parse is surely something else than a damaged manifest: it has enough
// keys to tell by, and none of its documents has a manifest's. What a chart or a kustomization is made of
// is never foreign.
func IsForeign(path string, file io.Reader) bool {
	folders := strings.Split(filepath.ToSlash(filepath.Dir(path)), "/")
	if IsChartFile(path) || isKustomization(path) || slices.Contains(folders, "templates") {
		return false
	}
	enough := 2
	if slices.ContainsFunc(append(folders, filepath.Base(path)), isHidden) {
		enough = 1
	}
	var found signs
	for splitter := tree.Split(file); ; {
		chunk, err := splitter.Next()
		if err != nil {
			return errors.Is(err, io.EOF) && found.keys >= enough
		}
		if chunk.Err != nil || !utf8.Valid(chunk.Text) || bytes.IndexByte(chunk.Text, 0) >= 0 {
			return false // It may be anything, such as an encrypted manifest.
		}
		found = signs{keys: found.keys}
		if strings.EqualFold(filepath.Ext(path), ".json") {
			found.readFlow(chunk.Text)
		} else {
			found.readBlock(chunk.Text)
		}
		if found.manifest || (found.partOfOne && !found.tool) {
			return false
		}
	}
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") && name != "." && name != ".." }

// signs are what the keys of a text say of it.
type signs struct {
	keys      int
	manifest  bool // an API server's apiVersion
	tool      bool // another program's
	partOfOne bool // some other key of a manifest or a patch
}

var (
	keyAndWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\w.$/-]+)["']?[ \t]*:[ \t]*["']?([\w./{$-]*)`)
	})
	kindLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[A-Z{$]|$)`) })
)

// readBlock looks at the outermost keys, since a task or a playbook may hold a manifest further in.
func (s *signs) readBlock(text []byte) {
	outermost := math.MaxInt - 2
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " \t-")
		if len(bytes.TrimSpace(content)) == 0 || content[0] == '#' || bytes.HasPrefix(content, []byte("{{")) {
			continue
		}
		indent := len(line) - len(content)
		outermost = min(outermost, indent)
		if content[0] == '{' && indent == outermost {
			s.readFlow(text)
			return
		}
		at := keyAndWord().FindSubmatchIndex(content)
		if at == nil || at[0] > 1 { // A quote may come first.
			continue
		}
		s.keys++
		key, word := string(content[at[2]:at[3]]), string(content[at[4]:at[5]])
		if indent == outermost || (indent <= outermost+2 && key == "apiVersion") {
			s.note(key, word)
		}
	}
}

// readFlow cannot tell depth in damaged JSON, so it takes no key but apiVersion alone for a sign.
func (s *signs) readFlow(text []byte) {
	var kind, body bool
	for _, match := range keyAndWord().FindAllSubmatch(text, -1) {
		key, word := string(match[1]), string(match[2])
		s.keys++
		if strings.EqualFold(key, "apiVersion") && versionLike().MatchString(word) {
			s.note(key, word)
		}
		kind = kind || (key == "kind" && word != "{" && kindLike().MatchString(word))
		body = body || key == "metadata" || key == "spec"
	}
	s.partOfOne = s.partOfOne || (kind && body)
}

func (s *signs) note(key, word string) {
	switch strings.ToLower(key) {
	case "apiversion":
		if isToolVersion(word) {
			s.tool = true
		} else {
			s.manifest = true
		}
	case "kind":
		s.partOfOne = s.partOfOne || kindLike().MatchString(word)
	case "metadata", "spec", "stringdata", "op":
		s.partOfOne = true
	}
}
