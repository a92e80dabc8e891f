package config

import (
	"regexp"
	"strings"
)

// forHelm spells a value for helm's --set, which ends one at a comma. What helm can read as it stands, such as
// {a,b}, a\,b or a,c=d, keeps that meaning. Anything else is one string.
func forHelm(text string) string {
	const (
		key   = `(?:\\.|[^\\,=])+`
		value = `(?:\{(?:\\.|[^\\}])*\}|(?:\\.|[^\\,])*)`
	)
	if !strings.Contains(text, ",") || regexp.MustCompile(`(?s)^`+value+`(?:,`+key+`=`+value+`)*,?$`).MatchString(text) {
		return text
	}
	return regexp.MustCompile(`(?s)\\.|,|^\{`).ReplaceAllStringFunc(text, func(part string) string {
		if part[0] == '\\' {
			return part
		}
		return `\` + part
	})
}
