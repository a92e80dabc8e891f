package builtin

import (
	"regexp"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func ingress(v value) {
	spec, beta := v.Get("spec"), isBeta(v)
	fallback := spec.Get("defaultBackend")
	if beta {
		fallback = spec.Get("backend")
	}
	if fallback.Set() {
		ingressBackend(fallback)
	} else if spec.Get("rules").Empty() {
		spec.Report(rule.MissingField, "needs rules or %s", fallback.Name())
	}
	for r := range spec.Get("rules").Items() {
		if host := r.Get("host"); netutils.ParseIPSloppy(host.Str()) != nil {
			host.Report(rule.InvalidAddress, "is %s, but must be a host name, not an IP address", host)
		} else if !host.Empty() {
			wildcardHost(host)
		}
		if beta && strings.HasPrefix(r.Get("host").Str(), "*.") {
			continue // Servers never looked inside a wildcard rule of the beta APIs.
		}
		if http := r.Get("http"); http.Set() && required(http.Get("paths")) {
			for path := range http.Get("paths").Items() {
				ingressPath(path, beta)
			}
		}
	}
	for tls := range spec.Get("tls").Items() {
		for host := range tls.Get("hosts").Items() {
			wildcardHost(host)
		}
		if !beta {
			dnsName.optional(tls.Get("secretName"))
		}
	}
	class := spec.Get("ingressClassName")
	dnsName.check(class)
	if old := v.Get("metadata").Get("annotations").Entry("kubernetes.io/ingress.class"); old.Set() && class.Set() {
		if old.Str() == class.Str() {
			old = old.Before(since.IngressClassMayRepeat)
		}
		old.Only(class.SeenIn()).Report(rule.ConflictingFields,
			"is not allowed together with ingressClassName, unless from 1.26 they are equal")
	} else if old.Set() {
		deprecatedAnnotation(old, since.IngressClassAnnotationDeprecated, "use ingressClassName")
	}
}

func ingressPath(v value, beta bool) {
	kind, path := v.Get("pathType"), v.Get("path")
	if !beta {
		requiredEnum(kind, "Prefix", "Exact", "ImplementationSpecific")
	} else {
		enumIfSet(kind, "Prefix", "Exact", "ImplementationSpecific")
	}
	text, exact := path.Str(), kind.Str() == "Prefix" || kind.Str() == "Exact"
	switch {
	case (exact || text != "") && !strings.HasPrefix(text, "/"):
		path.Report(rule.InvalidPath, "is %s, but must start with a slash", path)
	case exact:
		for _, odd := range []string{"//", "/./", "/../", "%2f", "%2F"} {
			if strings.Contains(text, odd) || (odd[1] == '.' && strings.HasSuffix(text+"/", odd)) {
				path.Report(rule.InvalidPath, "is %s, but may not contain %s with pathType %s", path, odd, kind.Str())
			}
		}
	case beta:
		if _, err := regexp.CompilePOSIX(text); err != nil {
			path.Before(since.IngressPathIsText).Report(rule.InvalidPath,
				"is %s, which is not a POSIX regular expression", path)
		}
	}
	ingressBackend(v.Get("backend"))
}

func ingressBackend(v value) {
	resource := v.Get("resource")
	if resource.Set() {
		typedReference(resource)
	}
	if isBeta(v) {
		name, port := v.Get("serviceName"), v.Get("servicePort")
		if resource.Set() {
			mustBeEmpty(name, "together with resource")
			if port.Int() != 0 || port.Str() != "" {
				forbidden(port, "together with resource")
			}
			return
		}
		letterLabel.required(name)
		portOrName(port)
		return
	}
	exactlyOne(v, "service", "resource")
	service := v.Get("service")
	if !service.Set() {
		return
	}
	if name := service.Get("name"); required(name) {
		relaxed := v.Gate("RelaxedServiceNameValidation")
		letterLabel.check(name.Unless(relaxed))
		dnsLabel.check(name.Only(relaxed))
	}
	port := service.Get("port")
	if port.Get("name").Empty() == (port.Get("number").Int() == 0) && port.Get("number").Readable() {
		port.Report(rule.ConflictingFields, "needs exactly one of name and number")
	}
	portName.optional(port.Get("name"))
	optionalPort(port.Get("number"))
}

func typedReference(v value) {
	dnsName.check(v.Get("apiGroup"))
	pathSegment.required(v.Get("kind"))
	pathSegment.required(v.Get("name"))
}

func ingressClass(v value) {
	spec := v.Get("spec")
	domainPath(spec.Get("controller"))
	maxLength(spec.Get("controller"), 250)
	parameters := spec.Get("parameters")
	if !parameters.Set() {
		return
	}
	typedReference(parameters)
	scope, namespace := parameters.Get("scope"), parameters.Get("namespace")
	enumIfSet(scope, "Cluster", "Namespace")
	if scope.Str() == "Namespace" {
		dnsLabel.required(namespace.Only(scope.SeenIn()))
	} else {
		forbidden(namespace, "unless scope is Namespace")
	}
}

func networkPolicy(v value) {
	spec := v.Get("spec")
	selector(spec.Get("podSelector"))
	maxItems(spec.Get("policyTypes"), 2)
	for kind := range spec.Get("policyTypes").Items() {
		enumIfSet(kind, "Ingress", "Egress")
	}
	for _, direction := range [][2]string{{"ingress", "from"}, {"egress", "to"}} {
		for r := range spec.Get(direction[0]).Items() {
			for port := range r.Get("ports").Items() {
				policyPort(port)
			}
			for peer := range r.Get(direction[1]).Items() {
				policyPeer(peer)
			}
		}
	}
}

func policyPort(v value) {
	if transport := v.Get("protocol"); transport.Set() && required(transport) {
		protocol(transport)
	}
	port, end := v.Get("port"), v.Get("endPort")
	if port.Set() {
		portOrName(port)
	}
	if !port.Set() || port.IsString() {
		forbidden(end, "unless port is a number")
	} else {
		between(end, port.Int(), 65535)
	}
}

func policyPeer(v value) {
	pods, namespaces, block := v.Get("podSelector"), v.Get("namespaceSelector"), v.Get("ipBlock")
	selector(pods)
	selector(namespaces)
	switch selects := pods.Set() || namespaces.Set(); {
	case !block.Set() && !selects:
		v.Report(rule.MissingField, "needs a podSelector, a namespaceSelector or an ipBlock")
	case selects:
		forbidden(block, "together with a selector")
	case required(block.Get("cidr")):
		whole := ipRange(block.Get("cidr"), block.Get("cidr").Str())
		for except := range block.Get("except").Items() {
			part := ipRange(except, except.Str())
			if whole == nil || part == nil {
				continue
			}
			wholeBits, _ := whole.Mask.Size()
			partBits, _ := part.Mask.Size()
			if !whole.Contains(part.IP) {
				except.Report(rule.InvalidAddress, "is %s, which is not inside %s", except, whole)
			} else if partBits <= wholeBits {
				except.From(since.ExceptIsSmaller).Report(rule.InvalidAddress,
					"is %s, which leaves nothing of %s", except, whole)
			}
		}
	}
}
