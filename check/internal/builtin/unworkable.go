package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
)

// imageReference warns of an image that no kubelet can parse.
func imageReference(v value) {
	if cause := imageFault(v.Str()); cause != "" && !isStandIn(v.Str()) {
		v.Report(rule.CannotWork, "is %s, which is no image reference: %s", v, cause).
			Explain("The server takes it, and the container ends in InvalidImageName.")
	}
}

// isStandIn knows the images that a tool, a trigger or a reader is meant to fill in.
func isStandIn(image string) bool {
	if strings.Contains(image, "<no value>") || strings.Contains(image, "%!") { // A template has already failed to.
		return false
	}
	isShouted := func(word string) bool {
		return len(word) > 2 && word == strings.ToUpper(word) && word != strings.ToLower(word)
	}
	name, _, _ := strings.Cut(image, "@")
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' || r == ':' }) {
		if isShouted(word) {
			return true
		}
	}
	return strings.Trim(image, " :/_") == "" || strings.ContainsAny(image, "${}<>[]%") || strings.HasPrefix(image, "ko://") ||
		strings.HasPrefix(image, "//") || strings.Contains(image, "__")
}

// imageFault says why a text is not [HOST[:PORT]/]PATH[:TAG][@DIGEST], or is "".
func imageFault(image string) string {
	name, digest, hasDigest := strings.Cut(image, "@")
	tag, hasTag := "", false
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name, tag, hasTag = name[:colon], name[colon+1:], true
	}
	if host, path, ok := strings.Cut(name, "/"); ok && isRegistry(host) {
		name = path
	}
	switch {
	case strings.Contains(image, "://"):
		return "it must not start with a scheme"
	case hasTag && tag == "":
		return "its tag is empty"
	case hasTag && (len(tag) > 128 || tag[0] == '.' || tag[0] == '-' || !consistsOf(tag, isTagByte)):
		return "a tag has up to 128 letters, digits and _ . -, and starts with neither . nor -"
	case hasDigest && !isDigest(digest):
		return "a digest is sha256: and 64 lower-case hexadecimal digits"
	case len(name) > 255 || !isImagePath(name):
		return "a name has lower-case letters and digits, with / . _ or - between them"
	case len(image) == 64 && consistsOf(image, isHexByte):
		return "it is the ID of an image, and has no name"
	}
	return ""
}

func isRegistry(text string) bool {
	host, port, hasPort := strings.Cut(text, ":")
	if hasPort && (port == "" || !consistsOf(port, isDigitByte)) {
		return false
	}
	isLabelByte := func(c byte) bool { return c != '_' && isTagByte(c) }
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || label[0] == '-' || label[len(label)-1] == '-' || !consistsOf(label, isLabelByte) {
			return false
		}
	}
	return hasPort || host == "localhost" || strings.Contains(host, ".") || strings.ToLower(host) != host
}

func isImagePath(path string) bool {
	start := 0 // of the separator that is being read
	for i := range len(path) {
		if c := path[i]; !isDigitByte(c) && (c < 'a' || c > 'z') {
			continue
		}
		switch between := path[start:i]; {
		case between == "":
		case start == 0:
			return false
		case between != "/" && between != "." && between != "_" && between != "__" && strings.Trim(between, "-") != "":
			return false
		}
		start = i + 1
	}
	return path != "" && start == len(path)
}

func isDigest(text string) bool {
	algorithm, sum, _ := strings.Cut(text, ":")
	isKnown := algorithm == "sha256" && len(sum) == 64 || algorithm == "sha384" && len(sum) == 96 || algorithm == "sha512" && len(sum) == 128
	return isKnown && consistsOf(sum, isHexByte)
}

func consistsOf(text string, allowed func(byte) bool) bool {
	for i := range len(text) {
		if !allowed(text[i]) {
			return false
		}
	}
	return true
}

func isDigitByte(c byte) bool { return c >= '0' && c <= '9' }
func isHexByte(c byte) bool   { return isDigitByte(c) || c >= 'a' && c <= 'f' }

func isTagByte(c byte) bool {
	return isDigitByte(c) || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' || c == '.' || c == '-'
}

// ownPort warns of a probe or a hook on a port name that its container lacks. A kubelet looks in no other.
func ownPort(handler, c value) {
	port := handler.Get("httpGet").Get("port")
	if !port.Set() {
		port = handler.Get("tcpSocket").Get("port")
	}
	if !port.IsString() || !portName.fits(port.Str()) || !c.Get("ports").Readable() {
		return
	}
	var names []string
	for declared := range c.Get("ports").Items() {
		name := declared.Get("name").Str()
		if name == port.Str() || name != "" && !portName.fits(name) {
			return
		}
		if name != "" {
			names = append(names, name)
		}
	}
	fault := port.Report(rule.CannotWork, "is %s, and the container has no port of that name", port)
	if len(names) > 0 {
		fault.Explain("It has %s.", strings.Join(names, ", "))
	}
	fault.Explain("The server takes it, and the kubelet can never reach the port.")
}

// revisionLabel warns of a name that, with a dash and a hash of ten characters, is no label value.
func revisionLabel(name value) {
	const longest = 63 - 11
	if n := len(name.Str()); n > longest && dnsName.fits(name.Str()) {
		name.Report(rule.CannotWork, "has %d characters, and its Pods' controller-revision-hash label leaves room for %d", n, longest).
			Explain("The server takes the StatefulSet, and refuses its Pods.")
	}
}

// nodePortRange warns of a port that only a cluster with a range of its own can give.
func nodePortRange(v value) {
	const first, last = 30000, 32767
	if n := v.Int(); n > 0 && n < 1<<16 && (n < first || n > last) {
		v.Report(rule.CannotWork, "is %d, outside the default range of %d-%d", n, first, last).
			Explain("A dry run passes it, and the real request fails unless the server's --service-node-port-range is wider.")
	}
}
