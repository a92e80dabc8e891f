package builtin

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/internal/schema/since"
)

const hugePages = "hugepages-"

// quantity reads a value that is there and parses, rounded up to thousandths as the server does for resources.
func quantity(v value) (resource.Quantity, bool) {
	if !v.Set() || !v.Readable() {
		return resource.Quantity{}, false
	}
	q, ok := shape.Quantity(v.Node())
	q.RoundUp(resource.Milli)
	return q, ok
}

func notNegativeQuantity(v value) {
	if q, ok := quantity(v); ok && q.Sign() < 0 {
		v.Report(rule.OutOfRange, "is %s, but must not be negative", v)
	}
}

func positiveQuantity(v value) {
	if q, ok := quantity(v); ok && q.Sign() <= 0 {
		v.Report(rule.OutOfRange, "is %s, but must be more than 0", v)
	}
}

// exceeds reports whether both are given and the first is larger.
func exceeds(a, b value) bool {
	qa, okA := quantity(a)
	qb, okB := quantity(b)
	return okA && okB && qa.Cmp(qb) > 0
}

// isNative reports whether a resource name belongs to Kubernetes itself.
func isNative(name string) bool {
	return !strings.Contains(name, "/") || strings.Contains(name, "kubernetes.io/")
}

func isExtended(name string) bool {
	return !isNative(name) && !strings.HasPrefix(name, "requests.") && qualifiedName.fits("requests."+name)
}

func isContainerResource(name string) bool {
	return name == "cpu" || name == "memory" || name == "ephemeral-storage" || strings.HasPrefix(name, hugePages)
}

// containerResourceName checks a name that is a key, or else the value, of at.
func containerResourceName(at value, name string) {
	switch {
	case name == "cpu" || name == "memory":
	case !qualifiedName.fits(name) || (!isNative(name) && !isExtended(name)):
		at.Report(rule.InvalidResources, "is not a valid resource name")
	case !strings.Contains(name, "/") && !isContainerResource(name):
		at.Report(rule.InvalidResources, "is not a resource of a container").
			Explain("Use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain like example.com/gpu.")
	}
}

// resourceAmount checks one entry of a list of resources.
func resourceAmount(name string, v value, counted bool) {
	q, ok := quantity(v)
	if !ok {
		return
	}
	whole := q.MilliValue()%1000 == 0
	switch {
	case q.Sign() < 0:
		notNegativeQuantity(v)
	case !whole && (counted || isExtended(name)):
		v.Report(rule.InvalidResources, "is %s, but must be a whole number", v)
	case !whole && (strings.HasSuffix(name, "memory") || strings.HasSuffix(name, "storage")) && q.Value() < 1<<50:
		fractionalBytes(v)
	case strings.HasSuffix(name, "cpu") &&
		(q.Format == resource.BinarySI || strings.HasSuffix(v.Str(), "M")) && q.Sign() > 0:
		v.Report(rule.SuspiciousQuantity, "is %s, which is %d cores; a thousandth of a core is written m", v, q.Value())
	}
}

func fractionalBytes(v value) {
	fault := v.Report(rule.SuspiciousQuantity, "is %s, which is not a whole number of bytes", v)
	if number, milli := strings.CutSuffix(v.Str(), "m"); milli && fault != nil && len(number) < 7 {
		fault.Suggest(number + "Mi")
		fault.Explain("The suffix m means a thousandth.")
	}
}

// resourceList checks limits, requests or overhead.
func resourceList(list value) {
	for name, v := range list.Entries() {
		containerResourceName(v.Key(), name)
		resourceAmount(name, v, false)
		if size, huge := strings.CutPrefix(name, hugePages); huge {
			page, err := resource.ParseQuantity(size[:min(len(size), 12)])
			isPage := err == nil && page.Sign() > 0 && page.MilliValue()%1000 == 0
			if q, ok := quantity(v); ok && (!isPage || q.Value()%page.Value() != 0) {
				v.From(since.WholeHugePages).Report(rule.InvalidResources,
					"is %s, which is not a whole number of pages of %s", v, size)
			}
		}
	}
}

func (p *pod) containerResources(v value) {
	requirements(v, true)
	var claims seen
	for claim := range v.Get("claims").Items() {
		name := claim.Get("name")
		if required(name) && !p.resourceClaims.has(name.Str()) {
			name.Report(rule.UnknownVolume, "is %s, which is not among the pod's resourceClaims", name)
		}
		dnsLabel.optional(claim.Get("request"))
		// A claim may be listed once whole, or once for each of its requests.
		if request := claim.Get("request").Str(); request == "" || claims.has(name.Str()) {
			claims.uniqueBy(name.Str(), claim, "name")
			if claims.has(name.Str() + "/") {
				claim.Report(rule.DuplicateEntry, "names a claim that is already listed by request")
			}
		} else {
			claims.add(name.Str()+"/", claim)
			claims.uniqueBy(name.Str()+"/"+request, claim, "name and request")
		}
	}
}

// requirements checks requests against limits. They are not complete if the
// server will add defaults from the containers.
func requirements(v value, complete bool) {
	limits, requests := v.Get("limits"), v.Get("requests")
	resourceList(limits)
	resourceList(requests)
	for name, request := range requests.Entries() {
		limit := limits.Entry(name)
		switch exact := !isNative(name) || strings.HasPrefix(name, hugePages); {
		case exact && !limit.Set():
			request.Report(rule.InvalidResources,
				"needs a limit of the same size, since %s cannot be overcommitted", name)
		case exact && (exceeds(request, limit) || exceeds(limit, request)):
			request.Report(rule.InvalidResources,
				"is %s, but must equal its limit of %s, since %s cannot be overcommitted", request, limit, name)
		case exceeds(request, limit):
			request.Report(rule.InvalidResources, "is %s, which is more than its limit of %s", request, limit)
		}
	}
	var sizes seen
	ordinary := false
	for _, list := range [...]value{limits, requests} {
		for name, amount := range list.Entries() {
			ordinary = ordinary || name == "cpu" || name == "memory"
			if strings.HasPrefix(name, hugePages) {
				sizes.add(name, amount)
			}
		}
	}
	if sizes.n > 0 && !ordinary && complete {
		v.Report(rule.InvalidResources, "asks for huge pages, so it must also ask for cpu or memory")
	}
	if sizes.n > 1 {
		v.NeedsGate("HugePageStorageMediumSize", "asks for more than one size of huge page")
	}
}

// podResources checks the budget that a pod's containers share.
func (p *pod) podResources(v value) {
	forbidden(v.Get("claims"), "for the pod as a whole")
	requirements(v, !p.standalone)
	for _, side := range []string{"limits", "requests"} {
		for name, amount := range v.Get(side).Entries() {
			if name != "cpu" && name != "memory" && !strings.HasPrefix(name, hugePages) {
				amount.Key().Report(rule.InvalidResources,
					"cannot be set for the pod as a whole; only cpu, memory and huge pages can")
			}
		}
	}
	for name, limit := range v.Get("limits").Entries() {
		for c := range p.spec.Get("containers").Items() {
			if own := c.Get("resources").Get("limits").Entry(name); exceeds(own, limit) {
				own.Only(v.SeenIn()).Report(rule.InvalidResources,
					"is %s, which is more than the pod's limit of %s", own, limit)
			}
		}
		// A pod's missing request defaults to what its containers ask for, and must fit its limit.
		if p.standalone && !v.Get("requests").Entry(name).Set() {
			p.coversContainers(limit, name)
		}
	}
	for name, request := range v.Get("requests").Entries() {
		p.coversContainers(request, name)
	}
}

func (p *pod) coversContainers(budget value, name string) {
	request := func(c value) resource.Quantity {
		q, ok := quantity(c.Get("resources").Get("requests").Entry(name))
		if !ok && p.standalone {
			q, _ = quantity(c.Get("resources").Get("limits").Entry(name))
		}
		return q
	}
	var running, peak resource.Quantity
	for c := range p.spec.Get("initContainers").Items() {
		need := running.DeepCopy()
		need.Add(request(c))
		if c.Get("restartPolicy").Str() == "Always" {
			running = need.DeepCopy()
		}
		if need.Cmp(peak) > 0 {
			peak = need
		}
	}
	for c := range p.spec.Get("containers").Items() {
		running.Add(request(c))
	}
	if running.Cmp(peak) > 0 {
		peak = running
	}
	if q, ok := quantity(budget); ok && peak.Cmp(q) > 0 {
		budget.Report(rule.InvalidResources, "is %s, but the containers together request %s", budget, peak.String())
	}
}
