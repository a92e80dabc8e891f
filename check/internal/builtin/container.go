package builtin

import (
	"strconv"

	"github.com/kubelore/kubelore/check/internal/rule"
)

func (p *pod) container(c value, init bool) {
	dnsLabel.required(c.Get("name"))
	p.containers.unique(c.Get("name"))
	if image := c.Get("image"); required(image) && p.standalone {
		trimmed(image)
	}
	for name, v := range c.Fields() {
		switch name {
		case "imagePullPolicy":
			enum(v, "Always", "IfNotPresent", "Never")
		case "terminationMessagePolicy":
			enum(v, "File", "FallbackToLogsOnError")
		case "ports":
			p.containerPorts(v, init)
		case "env":
			p.environment(v)
		case "envFrom":
			environmentSources(v)
		case "resources":
			p.containerResources(v)
		case "volumeMounts":
			p.volumeMounts(v, c)
		case "volumeDevices":
			p.volumeDevices(v)
		case "securityContext":
			p.containerSecurity(v)
		case "livenessProbe", "readinessProbe", "startupProbe":
			p.probe(sidecarsOnly(v, c, init))
		case "lifecycle":
			p.lifecycle(sidecarsOnly(v, c, init))
		case "restartPolicy":
			containerRestartPolicy(v, init)
		case "restartPolicyRules":
			restartRules(v, c)
		case "resizePolicy":
			p.resizePolicy(v, c, init)
		}
	}
}

// sidecarsOnly refuses a field on an init container that runs to completion, and narrows it to where it is allowed.
func sidecarsOnly(v, c value, init bool) value {
	if !init {
		return v
	}
	sidecar := c.Get("restartPolicy").In()
	if c.Get("restartPolicy").Str() != "Always" {
		sidecar = 0
	}
	forbidden(v.Unless(sidecar), "on an init container, unless it is a sidecar (restartPolicy: Always, from 1.29)")
	return v.Only(sidecar)
}

func containerRestartPolicy(v value, init bool) {
	if init && v.Str() == "Always" {
		return
	}
	const name = "ContainerRestartRules"
	enumIfSet(v.Only(v.Gate(name)), "Always", "OnFailure", "Never")
	v.From(34).Unless(v.Gate(name)).Fail(rule.FieldDropped, "is silently dropped, except as Always on an init container, unless the %s feature gate is on", name)
	v.Before(34).NeedsGate(name, "is not Always on an init container")
}

func restartRules(list, c value) {
	if list.Empty() {
		return
	}
	presentWhen(c.Get("restartPolicy").Only(list.In()), "when there are restartPolicyRules")
	maxItems(list, 20)
	for r := range list.Items() {
		if requiredEnum(r.Get("action"), "Restart", "RestartAllContainers"); r.Get("action").Str() == "RestartAllContainers" {
			r.Get("action").NeedsGate("RestartAllContainersOnContainerExits", "is RestartAllContainers")
		}
		if codes := r.Get("exitCodes"); present(codes) {
			requiredEnum(codes.Get("operator"), "In", "NotIn")
			maxItems(codes.Get("values"), 255)
		}
	}
}

func (p *pod) resizePolicy(list, c value, init bool) {
	var names seen
	for policy := range list.Items() {
		requiredEnum(policy.Get("resourceName"), "cpu", "memory")
		names.unique(policy.Get("resourceName"))
		restart := policy.Get("restartPolicy")
		if requiredEnum(restart, "NotRequired", "RestartContainer"); restart.Str() != "RestartContainer" {
			continue
		}
		if p.spec.Get("restartPolicy").Str() == "Never" {
			restart.Fail(rule.ConflictingFields, "must be NotRequired when the pod's restartPolicy is Never")
		}
	}
	if init && !list.Empty() && c.Get("restartPolicy").Str() != "Always" {
		forbidden(list.From(35).Unless(list.Gate("InPlacePodVerticalScalingInitContainers")), "on an init container that is not a sidecar")
	}
}

func (p *pod) containerPorts(list value, init bool) {
	var names, initHostPorts seen
	hostPorts := &p.hostPorts
	if init {
		hostPorts = &initHostPorts // Init containers run one at a time.
	}
	hostNetwork := p.spec.Get("hostNetwork").True()
	for port := range list.Items() {
		name, number, host := port.Get("name"), port.Get("containerPort"), port.Get("hostPort")
		portName.optional(name)
		portNumber(number)
		optionalPort(host)
		protocol(port.Get("protocol"))
		if !name.Empty() && !names.has(name.Str()) && !init {
			if line := p.portNames.add(name.Str(), name); line != 0 {
				name.Fail(rule.DuplicatePort, "is %s, which another container uses on line %d; a Service finds only that one", name, line)
			}
		}
		names.unique(name)

		onHost, at := host.Int(), port
		if hostNetwork && onHost == 0 {
			if onHost = number.Int(); !p.standalone {
				at = port.Before(28) // Since then the default is filled in only in the pods themselves.
			}
		}
		if hostNetwork && onHost != number.Int() && !init {
			host.Fail(rule.InvalidPort, "is %s, but must equal containerPort when hostNetwork is true", host)
		}
		if onHost == 0 && (init || (list.Len() == 1 && p.spec.Get("containers").Len() == 1)) {
			continue
		}
		binding := orDefault(port.Get("protocol"), "TCP") + "/" + port.Get("hostIP").Str() + "/" + strconv.FormatInt(onHost, 10)
		if onHost != 0 {
			hostPorts.uniqueBy(binding, at, "host port")
		} else if line := p.ports.add(binding+"/"+strconv.FormatInt(number.Int(), 10), port); line != 0 {
			number.Fail(rule.DuplicatePort, "is %s, which the pod already declares on line %d", number, line)
		}
	}
}
