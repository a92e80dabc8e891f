package builtin

import (
	"github.com/kubelore/kubelore/check/internal/rule"
)

func (p *pod) probe(v value) {
	exactlyOne(v, "exec", "httpGet", "tcpSocket", "grpc")
	readiness := v.Name() == "readinessProbe"
	for name, field := range v.Fields() {
		switch name {
		case "initialDelaySeconds", "timeoutSeconds", "periodSeconds", "failureThreshold":
			atLeast(field, 0)
		case "successThreshold":
			atLeast(field, 0)
			if !readiness && field.Int() > 1 {
				field.Report(rule.OutOfRange, "is %s, but must be 1 in a liveness or startup probe", field)
			}
		case "terminationGracePeriodSeconds":
			atLeast(field, 1)
			if readiness {
				// Even where its gate is off.
				forbidden(v.Judge().At(field.Node(), v.ReportedIn()), "in a readiness probe")
			}
		default:
			action(name, field)
		}
	}
}

func action(name string, v value) {
	switch name {
	case "exec":
		required(v.Get("command"))
	case "httpGet":
		portOrName(v.Get("port"))
		enum(v.Get("scheme"), "HTTP", "HTTPS")
		for header := range v.Get("httpHeaders").Items() {
			headerName.required(header.Get("name"))
		}
	case "tcpSocket":
		portOrName(v.Get("port"))
	case "grpc":
		portNumber(v.Get("port"))
	}
}

func (p *pod) lifecycle(v value) {
	for name, field := range v.Fields() {
		if name == "stopSignal" {
			p.stopSignal(field)
			continue
		}
		exactlyOne(field, "exec", "httpGet", "tcpSocket", "sleep")
		if sleep := field.Get("sleep"); sleep.Set() {
			p.sleep(sleep.Get("seconds"))
		}
		for kind, handler := range field.Fields() {
			action(kind, handler)
		}
	}
}

func (p *pod) sleep(seconds value) {
	grace := intOr(p.spec.Get("terminationGracePeriodSeconds"), 30)
	if grace < 0 && p.standalone {
		grace = 1
	}
	switch n := seconds.Int(); {
	case n < 0 || n > grace:
		seconds.Report(rule.OutOfRange, "is %d, but must lie within the pod's grace period of %d seconds", n, grace)
	case n == 0:
		seconds.NeedsGate("PodLifecycleSleepActionAllowZero", "is 0")
	}
}

func (p *pod) stopSignal(v value) {
	os := p.spec.Get("os").Get("name")
	if !presentWhen(os.Only(v.SeenIn()), "when a container has a stopSignal") {
		return
	}
	if os.Str() == "windows" {
		enumIfSet(v, "SIGKILL", "SIGTERM")
	} else {
		catalogEnum(v, "core.v1.Lifecycle")
	}
}
