package link

const (
	gateway   = "gateway.networking.k8s.io"
	fluxBuild = "kustomize.toolkit.fluxcd.io"
	fluxHelm  = "helm.toolkit.fluxcd.io"
	source    = "source.toolkit.fluxcd.io"
	issuers   = "cert-manager.io"
	stores    = "external-secrets.io"
)

var (
	configMap, secret = []Kind{{"", "ConfigMap"}}, []Kind{{"", "Secret"}}
	service, account  = []Kind{{"", "Service"}}, []Kind{{"", "ServiceAccount"}}

	values    = []Kind{{"", "ConfigMap"}, {"", "Secret"}}
	roles     = []Kind{{"", "ClusterRole"}, {"", "Role"}}
	workloads = []Kind{{"", "Deployment"}, {"", "StatefulSet"}, {"", "DaemonSet"}, {"argoproj.io", "Rollout"}}
	issuer    = []Kind{{issuers, "Issuer"}, {issuers, "ClusterIssuer"}}
	store     = []Kind{{stores, "SecretStore"}, {stores, "ClusterSecretStore"}}
	sources   = []Kind{{source, "GitRepository"}, {source, "OCIRepository"}, {source, "HelmRepository"}, {source, "Bucket"}, {source, "HelmChart"}}

	routes  = gateway + "/HTTPRoute " + gateway + "/GRPCRoute " + gateway + "/TLSRoute " + gateway + "/TCPRoute " + gateway + "/UDPRoute"
	traefik = "traefik.io/IngressRoute traefik.io/IngressRouteTCP traefik.io/IngressRouteUDP traefik.containo.us/IngressRoute " +
		"traefik.containo.us/IngressRouteTCP traefik.containo.us/IngressRouteUDP"
)

// anyPod stands in From for the spec of any Pod or template of Pods.
const anyPod = "pod"

// table has every field that names another object.
var table = []Row{
	{From: anyPod, Name: "containers|initContainers[].env[].valueFrom.configMapKeyRef.name", To: configMap, Part: "key"},
	{From: anyPod, Name: "containers|initContainers[].env[].valueFrom.secretKeyRef.name", To: secret, Part: "key"},
	{From: anyPod, Name: "containers|initContainers[].envFrom[].configMapRef.name", To: configMap},
	{From: anyPod, Name: "containers|initContainers[].envFrom[].secretRef.name", To: secret},
	{From: anyPod, Name: "volumes[].configMap.name", To: configMap, Part: "items[].key"},
	{From: anyPod, Name: "volumes[].secret.secretName", To: secret, Part: "items[].key"},
	{From: anyPod, Name: "volumes[].projected.sources[].configMap.name", To: configMap, Part: "items[].key"},
	{From: anyPod, Name: "volumes[].projected.sources[].secret.name", To: secret, Part: "items[].key"},
	{From: anyPod, Name: "volumes[].persistentVolumeClaim.claimName", To: []Kind{{"", "PersistentVolumeClaim"}}},
	{From: anyPod, Name: "serviceAccountName", To: account},

	{From: "StatefulSet", Name: "spec.serviceName", To: service},
	{From: "Ingress", Name: "spec.defaultBackend.service.name", To: service, Part: "port.number|name"},
	{From: "Ingress", Name: "spec.rules[].http.paths[].backend.service.name", To: service, Part: "port.number|name"},
	{From: "Ingress", Name: "spec.backend.serviceName", To: service, Part: "servicePort"},
	{From: "Ingress", Name: "spec.rules[].http.paths[].backend.serviceName", To: service, Part: "servicePort"},
	{From: "RoleBinding ClusterRoleBinding", Name: "roleRef.name", To: roles, IsTyped: true, Doubts: WrongKind | IfUnused},
	{From: "RoleBinding ClusterRoleBinding", Name: "subjects[].name", To: account, IsTyped: true},
	{From: "HorizontalPodAutoscaler keda.sh/ScaledObject", Name: "spec.scaleTargetRef.name", To: workloads, IsTyped: true, Doubts: WrongKind | WrongNamespace},
	{From: "autoscaling.k8s.io/VerticalPodAutoscaler", Name: "spec.targetRef.name", To: workloads, IsTyped: true, Doubts: WrongKind | WrongNamespace},

	{From: routes, Name: "spec.parentRefs[].name", To: []Kind{{gateway, "Gateway"}}, IsTyped: true, Part: "sectionName", Doubts: WrongNamespace | Typo},
	{From: routes, Name: "spec.rules[].backendRefs[].name", To: service, IsTyped: true, Part: "port", NeedsGrant: true},
	{From: gateway + "/Gateway", Name: "spec.listeners[].tls.certificateRefs[].name", To: secret, IsTyped: true, NeedsGrant: true},
	{From: traefik, Name: "spec.routes[].services[].name", To: service, IsTyped: true, Part: "port"},
	{From: "route.openshift.io/Route", Name: "spec.to.name", To: service, IsTyped: true, Part: "^.port.targetPort"},

	{From: issuers + "/Certificate", Name: "spec.issuerRef.name", To: issuer, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},
	{From: stores + "/ExternalSecret", Name: "spec.secretStoreRef.name", To: store, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},
	{From: stores + "/PushSecret", Name: "spec.secretStoreRefs[].name", To: store, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},

	{From: fluxBuild + "/Kustomization " + source + "/HelmChart", Name: "spec.sourceRef.name", To: sources, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},
	{From: fluxHelm + "/HelmRelease", Name: "spec.chart.spec.sourceRef.name", To: sources, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},
	{From: fluxHelm + "/HelmRelease", Name: "spec.chartRef.name", To: sources, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},
	{From: fluxHelm + "/HelmRelease", Name: "spec.valuesFrom[].name", To: values, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo | IfUnused},
	{From: fluxBuild + "/Kustomization", Name: "spec.postBuild.substituteFrom[].name", To: values, IsTyped: true, Doubts: WrongKind | WrongNamespace | Typo},
	{From: fluxBuild + "/Kustomization", Name: "spec.dependsOn[].name", To: []Kind{{fluxBuild, "Kustomization"}, {fluxHelm, "HelmRelease"}}, Waits: true},
	{From: fluxHelm + "/HelmRelease", Name: "spec.dependsOn[].name", To: []Kind{{fluxHelm, "HelmRelease"}, {fluxBuild, "Kustomization"}}, Waits: true},

	{From: "argoproj.io/Application", Name: "spec.project", To: []Kind{{"argoproj.io", "AppProject"}}, Doubts: Typo},
}
