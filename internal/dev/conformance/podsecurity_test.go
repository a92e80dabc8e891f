package conformance_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/apiserver"
)

// The server is asked about a Pod, and we about a workload that would make it.
func TestPodSecurityOnARealServer(t *testing.T) {
	a, d := newAdmitter(t, apiserver.WithPodSecurity), dice{rand.New(rand.NewPCG(*admissionSeed, 1))}
	for i := range *admissionCases {
		name, labels := fmt.Sprint("case-", i), object{}
		for _, mode := range []string{"enforce", "warn", "audit"} {
			if d.IntN(4) > 0 {
				labels["pod-security.kubernetes.io/"+mode] = d.of("privileged", "baseline", "baseline", "restricted", "restricted")
			}
			d.maybe(2, labels, "pod-security.kubernetes.io/"+mode+"-version", "latest", fmt.Sprint("v1.", 15+d.IntN(25)))
		}
		d.maybe(60, labels, "pod-security.kubernetes.io/"+d.of("enforce", "warn-version", "audit").(string), "strict", "1.30")
		namespace := object{"apiVersion": "v1", "kind": "Namespace", "metadata": object{"name": name, "labels": labels}}
		if a.post(namespace, "").Status != http.StatusCreated {
			a.compare("pod-security", finding.Error, "", namespace)
			continue
		}
		metadata, spec := d.pod()
		metadata["name"], metadata["namespace"] = "web", name
		pod := object{"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
		var want finding.Severity
		switch response := a.post(pod, "?dryRun=All&fieldValidation=Strict"); {
		case bytes.Contains(response.Body, []byte("violates PodSecurity")):
			want = finding.Error
		case response.Status != http.StatusCreated:
			continue
		case slices.ContainsFunc(response.Warnings, func(w string) bool { return strings.Contains(w, "PodSecurity") }):
			want = finding.Warning
		}
		a.compare("pod-security", want, "", namespace, d.workloadOf(pod))
	}
	a.sumUp()
}

func (d dice) workloadOf(pod object) object {
	metadata := pod["metadata"].(object)
	labels := object{"app": "web"}
	template := object{"metadata": object{"labels": labels, "annotations": metadata["annotations"]}, "spec": pod["spec"]}
	workload := object{"apiVersion": "apps/v1", "metadata": object{"name": "web", "namespace": metadata["namespace"]}}
	switch workload["kind"] = d.of("Pod", "Deployment", "DaemonSet", "StatefulSet", "Job", "CronJob"); workload["kind"] {
	case "Pod":
		return pod
	case "Job":
		pod["spec"].(object)["restartPolicy"] = "Never"
		workload["apiVersion"], workload["spec"] = "batch/v1", object{"template": template}
	case "CronJob":
		pod["spec"].(object)["restartPolicy"] = "Never"
		workload["apiVersion"], workload["spec"] = "batch/v1", object{"schedule": "@daily", "jobTemplate": object{"spec": object{"template": template}}}
	default:
		workload["spec"] = object{"selector": object{"matchLabels": labels}, "template": template}
	}
	return workload
}

// pod mostly starts from one that the restricted level takes, and strays from it in a few places.
func (d dice) pod() (metadata, spec object) {
	const rarely = 25
	hardened := d.IntN(4) > 0
	context := func(c object) object {
		d.maybe(rarely, c, "runAsNonRoot", false, true, nil)
		d.maybe(rarely, c, "runAsUser", 0, 1000)
		d.maybe(rarely, c, "seccompProfile", object{"type": "Unconfined"}, object{"type": "Localhost", "localhostProfile": "p"}, nil)
		d.maybe(rarely, c, "appArmorProfile", object{"type": "Unconfined"}, object{"type": "RuntimeDefault"})
		d.maybe(rarely, c, "seLinuxOptions", object{"type": "spc_t"}, object{"type": "container_engine_t"}, object{"user": "u"}, object{"level": "s0"})
		return c
	}
	container := func(name string) object {
		own := object{}
		if hardened {
			own = object{"allowPrivilegeEscalation": false, "capabilities": object{"drop": list{"ALL"}}}
		}
		d.maybe(rarely, own, "allowPrivilegeEscalation", true, nil)
		d.maybe(rarely, own, "procMount", "Default", "Unmasked")
		d.maybe(rarely/2, own, "capabilities", object{"drop": list{"all"}},
			object{"drop": list{"ALL"}, "add": list{d.of("NET_BIND_SERVICE", "CHOWN", "NET_RAW", "SYS_ADMIN")}})
		if own["allowPrivilegeEscalation"] != false {
			d.maybe(6, own, "privileged", true, false)
		}
		c := object{"name": name, "image": "web:1", "securityContext": context(own)}
		d.maybe(6, c, "ports", list{object{"containerPort": 80 + len(name)}}, list{object{"containerPort": 80 + len(name), "hostPort": 80 + len(name)}})
		if name != "first" {
			d.maybe(rarely, c, "livenessProbe", object{"httpGet": object{"port": 80, "host": d.of("", "192.0.2.1")}})
		}
		return c
	}
	shared := object{}
	if hardened {
		shared = object{"runAsNonRoot": true, "seccompProfile": object{"type": "RuntimeDefault"}}
	}
	d.maybe(rarely/2, shared, "sysctls", list{object{"value": "1", "name": d.of("kernel.shm_rmid_forced", "kernel.msgmax",
		"net.ipv4.ip_local_reserved_ports", "net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_rmem", "net.ipv4.tcp_slow_start_after_idle")}})
	spec = object{"containers": list{container("web")}, "securityContext": context(shared)}
	d.maybe(4, spec, "initContainers", list{container("first")})
	for _, key := range []string{"hostNetwork", "hostPID", "hostIPC", "hostUsers"} {
		d.maybe(rarely, spec, key, true, false)
	}
	volume := object{"name": "data"}
	d.maybe(3, volume, d.of("hostPath", "nfs").(string), nil)
	for key := range volume {
		volume[key] = object{"name": "data", "hostPath": object{"path": "/data"}, "nfs": object{"server": "nfs", "path": "/"}}[key]
	}
	d.maybe(4, spec, "volumes", list{volume})
	annotations := object{}
	d.maybe(rarely, annotations, "container.apparmor.security.beta.kubernetes.io/web", "unconfined", "runtime/default")
	d.maybe(rarely, annotations, "seccomp.security.alpha.kubernetes.io/pod", "unconfined", "runtime/default")
	return object{"annotations": annotations}, spec
}
