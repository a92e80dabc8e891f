package builtin

import (
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func (p *pod) container(c value, init bool) {
	dnsLabel.required(c.Get("name"))
	p.containers.unique(c.Get("name"))
	if image := c.Get("image"); required(image) && p.standalone {
		trimmed(image)
	}
	for name, v := range c.Fields() {
		switch name {
		case "image":
			if !p.standalone || strings.TrimSpace(v.Str()) == v.Str() {
				imageReference(v)
			}
		case "imagePullPolicy":
			enum(v, "Always", "IfNotPresent", "Never")
		case "terminationMessagePolicy":
			enum(v, "File", "FallbackToLogsOnError")
		case "ports":
			p.containerPorts(v, init, !init || c.Get("restartPolicy").Str() == "Always")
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
			ownPort(v, c)
		case "lifecycle":
			p.lifecycle(sidecarsOnly(v, c, init))
			ownPort(v.Get("postStart"), c)
			ownPort(v.Get("preStop"), c)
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
	sidecar := c.Get("restartPolicy").SeenIn()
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
	v.From(since.ContainerRestartRules).Unless(v.Gate(name)).Report(rule.FieldDropped,
		"is silently dropped, except as Always on an init container, unless the %s feature gate is on", name)
	v.Before(since.ContainerRestartRules).NeedsGate(name, "is not Always on an init container")
}

func restartRules(list, c value) {
	if list.Empty() {
		return
	}
	presentWhen(c.Get("restartPolicy").Only(list.SeenIn()), "when there are restartPolicyRules")
	maxItems(list, 20)
	for r := range list.Items() {
		requiredEnum(r.Get("action"), "Restart", "RestartAllContainers")
		if r.Get("action").Str() == "RestartAllContainers" {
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
		requiredEnum(restart, "NotRequired", "RestartContainer")
		if restart.Str() != "RestartContainer" {
			continue
		}
		if p.spec.Get("restartPolicy").Str() == "Never" {
			restart.Report(rule.ConflictingFields, "must be NotRequired when the pod's restartPolicy is Never")
		}
	}
	if init && !list.Empty() && c.Get("restartPolicy").Str() != "Always" {
		forbidden(list.From(since.InitResizePolicyRefused).Unless(list.Gate("InPlacePodVerticalScalingInitContainers")), "on an init container that is not a sidecar")
	}
}

// containerPorts takes whether the container is an init container, and whether it runs beside the others.
func (p *pod) containerPorts(list value, init, lasting bool) {
	var names, initHostPorts seen
	hostPorts := &p.hostPorts
	if init {
		hostPorts = &initHostPorts // Servers take init containers to run one at a time.
	}
	for port := range list.Items() {
		name := port.Get("name")
		portName.optional(name)
		portNumber(port.Get("containerPort"))
		optionalPort(port.Get("hostPort"))
		protocol(port.Get("protocol"))
		if !name.Empty() && !names.has(name.Str()) && lasting {
			if line := p.portNames.add(name.Str(), name); line != 0 {
				name.Report(rule.DuplicatePort,
					"is %s, which another container uses on line %d; a Service finds only that one", name, line)
			}
		}
		names.unique(name)
		p.hostPort(port, hostPorts, init)
		if number := port.Get("containerPort"); lasting && number.Readable() {
			key := orDefault(port.Get("protocol"), "TCP") + strconv.FormatInt(number.Int(), 10) +
				"/" + strconv.FormatInt(port.Get("hostPort").Int(), 10)
			if line := p.ports.add(key+port.Get("hostIP").Str(), port); line != 0 {
				number.Unless(port.Judge().Rejected).Report(rule.DuplicatePort,
					"is %s, which the pod already declares on line %d", number, line)
			}
		}
	}
}

func (p *pod) hostPort(port value, taken *seen, init bool) {
	number, host, address := port.Get("containerPort"), port.Get("hostPort"), port.Get("hostIP")
	onHost, hostNetwork := host.Int(), p.spec.Get("hostNetwork").True()
	if hostNetwork && onHost == 0 {
		onHost = number.Int()
		if !p.standalone {
			// Since then the default is filled in only in the pods themselves.
			port = port.Before(since.HostPortDefaultsInPods)
		}
	}
	if hostNetwork && onHost != number.Int() && !init {
		host.Report(rule.InvalidPort, "is %s, but must equal containerPort when hostNetwork is true", host)
	}
	if onHost != 0 {
		key := orDefault(port.Get("protocol"), "TCP") + "/" + address.Str() + "/" + strconv.FormatInt(onHost, 10)
		taken.uniqueBy(key, port, "host port")
	} else if !address.Empty() {
		address.Report(rule.IgnoredField, "is ignored without a hostPort")
	}
}
