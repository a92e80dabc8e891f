package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func autoscaler(v value) {
	spec := v.Get("spec")
	if !present(spec) {
		return
	}
	target := spec.Get("scaleTargetRef")
	objectReference(target)
	version := target.Get("apiVersion")
	if !strings.Contains(version.Str(), "/") && target.Get("kind").Str() != "ReplicationController" {
		version.From(since.ScaleTargetVersionChecked).Report(rule.InvalidValue,
			"must name the target's group and version, like apps/v1")
	}
	least, most := spec.Get("minReplicas"), spec.Get("maxReplicas")
	atLeast(least, 0)
	positive(most)
	if most.Int() > 0 && most.Int() < least.Int() {
		most.Report(rule.OutOfRange, "is %s, which is less than minReplicas (%s)", most, least)
	}
	atLeast(spec.Get("targetCPUUtilizationPercentage"), 1)
	outside := false
	for m := range spec.Get("metrics").Items() {
		metric(m)
		outside = outside || m.Get("type").Str() == "Object" || m.Get("type").Str() == "External"
	}
	if least.Set() && least.Int() == 0 {
		least.NeedsGate("HPAScaleToZero", "is 0")
		if !outside {
			least.Only(v.Gate("HPAScaleToZero")).Report(rule.OutOfRange,
				"may be 0 only with an Object or External metric")
		}
	}
	for _, direction := range spec.Get("behavior").Fields() {
		scalingRules(direction)
	}
}

func objectReference(v value) {
	pathSegment.required(v.Get("kind"))
	pathSegment.required(v.Get("name"))
	if version := v.Get("apiVersion"); strings.Count(version.Str(), "/") > 1 {
		version.From(since.ScaleTargetVersionChecked).Report(rule.InvalidValue,
			"is %s, which is not a version or a group/version", version)
	}
}

func metric(m value) {
	kind := m.Get("type")
	requiredEnum(kind, "Resource", "ContainerResource", "Pods", "Object", "External")
	atMostOne(m, "resource", "containerResource", "pods", "object", "external")
	if kind.Empty() || !kind.Readable() {
		return
	}
	source := m.Get(strings.ToLower(kind.Str()[:1]) + kind.Str()[1:])
	switch kind.Str() {
	case "ContainerResource":
		kind.NeedsGate("HPAContainerMetrics", "is ContainerResource")
		if source.Set() {
			dnsLabel.required(source.Get("container"))
			containerResourceName(source.Get("name"), source.Get("name").Str())
		}
	case "Resource", "Pods", "Object", "External":
	default:
		return
	}
	if !presentWhen(source, "when type is "+kind.Str()) {
		return
	}
	if apiVersion(m) == "autoscaling/v2beta1" {
		flatMetric(kind.Str(), source)
	} else {
		metricSource(kind.Str(), source)
	}
}

func metricSource(kind string, v value) {
	target := v.Get("target")
	if !present(target) {
		return
	}
	requiredEnum(target.Get("type"), "Utilization", "Value", "AverageValue")
	positiveQuantity(target.Get("value"))
	positiveQuantity(target.Get("averageValue"))
	atLeast(target.Get("averageUtilization"), 1)
	switch kind {
	case "Resource", "ContainerResource":
		required(v.Get("name"))
		exactlyOne(target, "averageUtilization", "averageValue")
		return
	case "Pods":
		present(target.Get("averageValue"))
	case "External":
		exactlyOne(target, "value", "averageValue")
	case "Object":
		objectReference(v.Get("describedObject"))
		if !target.Get("averageValue").Set() {
			presentWhen(target.Get("value"), "without an averageValue")
		}
	}
	pathSegment.required(v.Get("metric").Get("name"))
}

// flatMetric is metricSource for v2beta1, which has no target object.
func flatMetric(kind string, v value) {
	for _, name := range []string{"targetValue", "targetAverageValue", "averageValue"} {
		positiveQuantity(v.Get(name))
	}
	switch kind {
	case "Resource", "ContainerResource":
		required(v.Get("name"))
		atLeast(v.Get("targetAverageUtilization"), 1)
		exactlyOne(v, "targetAverageUtilization", "targetAverageValue")
		return
	case "Pods":
		present(v.Get("targetAverageValue"))
	case "External":
		exactlyOne(v, "targetValue", "targetAverageValue")
	case "Object":
		objectReference(v.Get("target"))
		present(v.Get("targetValue"))
	}
	pathSegment.required(v.Get("metricName"))
}

func scalingRules(v value) {
	between(v.Get("stabilizationWindowSeconds"), 0, 3600)
	enumIfSet(v.Get("selectPolicy"), "Max", "Min", "Disabled")
	notNegativeQuantity(v.Get("tolerance"))
	if policies := v.Get("policies"); policies.Set() {
		required(policies)
	}
	for policy := range v.Get("policies").Items() {
		requiredEnum(policy.Get("type"), "Pods", "Percent")
		positive(policy.Get("value"))
		if present(policy.Get("periodSeconds")) {
			between(policy.Get("periodSeconds"), 1, 1800)
		}
	}
}
