package cli

import (
	"errors"
	"slices"
	"strings"
)

// kubeconformAdvice says what to type in place of one of kubeconform's flags, or "".
func kubeconformAdvice(name string, oneDash bool) string {
	switch name {
	case "strict":
		return "leave it out; unknown fields and duplicate keys are always errors"
	case "summary":
		return "leave it out; the summary is always printed"
	case "ignore-filename-pattern":
		return "type --exclude, with a .gitignore-style pattern in place of the regular expression"
	case "exit-on-error":
		return "leave it out; every object is checked, and the status is 1 if any fails"
	case "n":
		return "leave it out; all cores are used, unless GOMAXPROCS says otherwise"
	case "cache":
		return "leave it out; the schemas of Kubernetes are built in"
	case "debug":
		return "type --verbose"
	case "insecure-skip-tls-verify":
		return "leave it out, and name your certificate authority in SSL_CERT_FILE"
	case "output":
		if oneDash {
			return "type --output (or -o) with text, json, junit, sarif, github, gitlab or markdown"
		}
	case "ignore-missing-schemas", "kubernetes-version", "reject", "schema-location", "skip", "verbose":
		if oneDash {
			return "type --" + name
		}
	}
	return ""
}

// refuseKubeconformFlags runs before the flags are parsed, which would read -output as -o utput.
func refuseKubeconformFlags(args []string) error {
	if len(args) == 0 || (args[0] != "check" && !strings.HasPrefix(args[0], "-")) {
		return nil
	}
	var lines []error
	for _, arg := range args {
		if arg == "--" {
			break
		}
		flag, _, _ := strings.Cut(arg, "=")
		name := strings.TrimLeft(flag, "-")
		if advice := kubeconformAdvice(name, len(flag)-len(name) == 1); advice != "" && name != flag {
			lines = append(lines, errors.New(flag+" is a flag of kubeconform: "+advice))
		}
	}
	if lines == nil || (!slices.Contains(args, "check") && slices.ContainsFunc(args, func(arg string) bool { return arg == "diff" || arg == "upgrade" })) {
		return nil
	}
	if !slices.Contains(args, "check") {
		lines = append(lines, errors.New("the command to run is kubelore check"))
	}
	return errors.Join(lines...)
}
