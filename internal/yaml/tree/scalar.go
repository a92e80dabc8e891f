package tree

import (
	"encoding/base64"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const notFinite = "infinity and not-a-number cannot be sent as JSON; quote the value"

// scalar fills n from y, and returns the cause if y has no JSON value.
func scalar(n *Node, y *yaml.Node) string {
	n.Kind, n.Text = String, y.Value
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.Style |= Quoted
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.Style |= Block
	case y.Style&yaml.TaggedStyle == 0:
		return resolve(n)
	}
	if y.Style&yaml.TaggedStyle == 0 {
		return ""
	}
	switch y.Tag {
	case "!!binary":
		decoded, err := base64.StdEncoding.DecodeString(y.Value)
		if err != nil {
			return "a !!binary value is not base64"
		}
		n.Text = string([]rune(string(decoded))) // JSON replaces each byte that is not UTF-8.
	case "!!null", "!!bool", "!!int", "!!float":
		if cause := resolve(n); cause != "" {
			return cause
		}
		tag := [...]string{Null: "!!null", Bool: "!!bool", Int: "!!int", Float: "!!float", String: "!!str"}[n.Kind]
		if tag != y.Tag && (n.Kind != Int || y.Tag != "!!float") {
			return "the value does not fit its tag " + y.Tag
		}
	}
	return ""
}

// resolve types a plain scalar by the rules of YAML 1.1, which kubectl follows.
func resolve(n *Node) string {
	switch n.Text {
	case "", "~", "null", "Null", "NULL":
		n.Kind = Null
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		n.setBool(true)
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		n.setBool(false)
	case ".nan", ".NaN", ".NAN", ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF", "-.inf", "-.Inf", "-.INF":
		return notFinite
	default:
		if c := n.Text[0]; c == '.' || c == '-' || c == '+' || (c >= '0' && c <= '9') {
			number(n)
		}
	}
	return ""
}

func number(n *Node) {
	digits := n.Text
	if digits[0] != '.' {
		digits = strings.ReplaceAll(digits, "_", "")
	}
	if strings.Trim(digits, "0123456789abcdefABCDEFxXoO+-._") != "" || strings.Count(digits, ".") > 1 {
		return
	}
	if i, err := strconv.ParseInt(digits, 0, 64); err == nil {
		n.setInt(i)
	} else if i, err := strconv.ParseInt(strings.TrimPrefix(digits, "0b"), 2, 64); err == nil &&
		strings.HasPrefix(digits, "0b") {
		n.setInt(i) // kubectl allows a sign after 0b.
	} else if u, err := strconv.ParseUint(digits, 0, 64); err == nil {
		n.setFloat(float64(u))
	} else if f, err := strconv.ParseFloat(digits, 64); err == nil && !strings.ContainsAny(digits, "xX") {
		n.setFloat(f)
	}
}

// IsPlainString reports whether text stays that string when it is written without quotes as far as
// typing goes: it is not a null, a boolean or a number.
func IsPlainString(text string) bool {
	n := Node{Kind: String, Text: text}
	return resolve(&n) == "" && n.Kind == String
}
