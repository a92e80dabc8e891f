# The releases of Kubernetes that each operator's project states. Record only what you have read at the source.
#
# basis    required: the project says that the operator needs them. supported: it supports only them. tested: it tests them.
# source   the page that says so. {minor} stands for a release's first two numbers, and {version} for its newest patch.
# ranges   [the operator's releases, Kubernetes' releases], and optionally a source of their own. 1.25+ has no stated end.
#          A release that no entry names has no known range.
# advance  how many minor releases one upgrade may advance: a number, or any. It is left out if the project does not say.
# through  releases of which a cluster must run one before it goes past them.
# path     the page that says what advance and through say.
version: 1
operators:
  argo-cd:
    basis: tested
    source: https://github.com/argoproj/argo-cd/blob/v{version}/docs/operator-manual/tested-kubernetes-versions.md
    ranges:
      - [2.8, 1.24-1.27]
      - [2.9..2.10, 1.25-1.28]
      - [2.11, 1.25-1.29]
      - [2.12, 1.26-1.29]
      - [2.13, 1.27-1.30]
      - [2.14, 1.28-1.31]
      - [3.0, 1.29-1.32]
      - [3.1..3.2, 1.31-1.34]
      - [3.3..3.4, 1.32-1.35]
      - [3.5, 1.33-1.36]

  argo-workflows:
    basis: tested
    source: https://github.com/argoproj/argo-workflows/blob/v{version}/hack/k8s-versions.sh
    ranges:
      - [3.6, 1.28-1.31]
      - [3.7..4.0, 1.31-1.33]
      - [4.1, 1.34-1.36]

  aws-load-balancer-controller:
    basis: required
    source: https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/docs/deploy/installation.md
    ranges:
      - [2.2..2.3, 1.16-1.21]
      - [2.4, 1.19+]
      - [2.5..3.5, 1.22+]

  calico:
    basis: tested
    source: https://docs.tigera.io/calico/{minor}/getting-started/kubernetes/requirements
    ranges:
      - [3.26, 1.24-1.28]
      - [3.27, 1.27-1.29]
      - [3.28, 1.27-1.30]
      - [3.29, 1.29-1.32]
      - [3.30, 1.31-1.35]
      - [3.31, 1.32-1.35]
      - [3.32, 1.34-1.36]

  cert-manager:
    basis: supported
    source: https://cert-manager.io/docs/releases/
    advance: 1
    path: https://cert-manager.io/docs/installation/upgrade/
    ranges:
      - [0.12..1.1, 1.11-1.21]
      - [1.2..1.4, 1.16-1.21]
      - [1.5, 1.16-1.22]
      - [1.6, 1.17-1.22]
      - [1.7, 1.18-1.23]
      - [1.8, 1.19-1.24]
      - [1.9, 1.20-1.24]
      - [1.10, 1.20-1.26]
      - [1.11, 1.21-1.27]
      - [1.12, 1.22-1.32]
      - [1.13, 1.21-1.27]
      - [1.14, 1.24-1.31]
      - [1.15..1.16, 1.25-1.32]
      - [1.17..1.18, 1.29-1.33]
      - [1.19, 1.31-1.35]
      - [1.20, 1.32-1.35]
      - [1.21, 1.33-1.36]

  cilium:
    basis: tested
    source: https://docs.cilium.io/en/v{minor}/network/kubernetes/compatibility/
    advance: 1
    path: https://docs.cilium.io/en/stable/operations/upgrade/
    ranges:
      - [1.16, 1.27-1.30]
      - [1.18, 1.30-1.33]
      - [1.19, 1.32-1.35]
      - [1.20, 1.33-1.36]

  cloudnative-pg:
    basis: supported
    source: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/docs/src/supported_releases.md
    advance: 1
    path: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/docs/src/installation_upgrade.md
    ranges:
      - [1.15, 1.21-1.23]
      - [1.16..1.17, 1.22-1.24]
      - [1.18, 1.23-1.27]
      - [1.19, 1.23-1.26]
      - [1.20, 1.24-1.27]
      - [1.21, 1.25-1.28]
      - [1.22, 1.26-1.28]
      - [1.23, 1.27-1.29]
      - [1.24, 1.28-1.31]
      - [1.25, 1.29-1.32]
      - [1.26, 1.30-1.33]
      - [1.27, 1.31-1.33]
      - [1.28, 1.32-1.35]
      - [1.29, 1.33-1.35]
      - [1.30, 1.34-1.36]

  cluster-api: # For the management cluster.
    basis: supported
    source: https://github.com/kubernetes-sigs/cluster-api/blob/main/docs/book/src/reference/versions.md
    advance: 3
    path: https://github.com/kubernetes-sigs/cluster-api/blob/main/docs/book/src/reference/versions.md#skip-upgrades
    ranges:
      - [1.4.2..1.4, 1.23-1.27, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.7.0/docs/book/src/reference/versions.md"]
      - [1.5.1..1.5, 1.24-1.28, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.7.0/docs/book/src/reference/versions.md"]
      - [1.6.1..1.6, 1.25-1.29, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.7.0/docs/book/src/reference/versions.md"]
      - [1.7.1..1.7, 1.26-1.30, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.8.0/docs/book/src/reference/versions.md"]
      - [1.8.0, 1.27-1.30, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.10.0/docs/book/src/reference/versions.md"]
      - [1.8.1..1.8, 1.27-1.31, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.10.0/docs/book/src/reference/versions.md"]
      - [1.9.0, 1.28-1.31, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.10.0/docs/book/src/reference/versions.md"]
      - [1.9.1..1.9, 1.28-1.32, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.10.0/docs/book/src/reference/versions.md"]
      - [1.10.0, 1.29-1.32, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.12.0/docs/book/src/reference/versions.md"]
      - [1.10.1..1.10, 1.29-1.33, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.12.0/docs/book/src/reference/versions.md"]
      - [1.11.0, 1.30-1.33, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.12.0/docs/book/src/reference/versions.md"]
      - [1.11.1..1.11, 1.30-1.34, "https://github.com/kubernetes-sigs/cluster-api/blob/v1.12.0/docs/book/src/reference/versions.md"]
      - [1.12.0, 1.31-1.34]
      - [1.12.1..1.12.7, 1.31-1.35]
      - [1.12.8..1.12, 1.31-1.36]
      - [1.13.0, 1.32-1.35]
      - [1.13.1..1.13, 1.32-1.36]
      - [1.14, 1.33-1.36]

  eck-operator:
    basis: supported
    source: https://github.com/elastic/cloud-on-k8s/blob/v{version}/README.md
    ranges:
      - [2.7, 1.22-1.26]
      - [2.8..2.9, 1.24-1.27]
      - [2.10, 1.24-1.28]
      - [2.11..2.12, 1.25-1.29]
      - [2.13..2.14, 1.26-1.30]
      - [2.15, 1.27-1.31]
      - [2.16, 1.27-1.32]
      - [3.0, 1.28-1.32]
      - [3.1, 1.29-1.33]
      - [3.2, 1.30-1.34]
      - [3.3, 1.31-1.35]
      - [3.4, 1.31-1.36]
      - [3.5, 1.32-1.36]

  envoy-gateway:
    basis: supported
    source: https://github.com/envoyproxy/gateway/blob/main/site/content/en/news/releases/matrix.md
    ranges:
      - [0.2, 1.24]
      - [0.3, 1.24-1.26]
      - [0.4..0.5, 1.25-1.27]
      - [0.6, 1.26-1.28]
      - [1.0, 1.26-1.29]
      - [1.1, 1.27-1.30]
      - [1.2, 1.28-1.31]
      - [1.3, 1.29-1.32]
      - [1.4..1.6, 1.30-1.33]
      - [1.7..1.8, 1.32-1.35]
      - [1.9, 1.33-1.36]

  external-secrets:
    basis: tested
    source: https://github.com/external-secrets/external-secrets/blob/main/docs/introduction/stability-support.md
    advance: 1
    path: https://github.com/external-secrets/external-secrets/blob/main/docs/introduction/stability-support.md
    ranges:
      - [0.3..0.4, 1.16-1.24]
      - [0.5..0.6, 1.19-1.24]
      - [0.7, 1.19-1.26]
      - [0.8, 1.19-1.28]
      - [0.9, 1.19-1.30]
      - [0.10..0.13, 1.19-1.31]
      - [0.14..0.16, 1.32]
      - [0.17..0.19, 1.33]
      - [0.20..1.3, 1.34]
      - [2.0..2.6, 1.34-1.35]
      - [2.7, 1.35]
      - [2.8, 1.35-1.36]
      - [2.9, 1.36]

  external-snapshotter:
    basis: required
    source: https://github.com/kubernetes-csi/docs/blob/master/book/src/snapshot-controller.md
    ranges:
      - [3.0, 1.17+]
      - [4.0..6.3, 1.20+]
      - [8.0..8.2, 1.25+]

  flux: # What flux check demands.
    basis: required
    source: https://github.com/fluxcd/flux2/blob/v{version}/cmd/flux/check.go
    advance: any
    path: https://fluxcd.io/flux/installation/upgrade/
    ranges:
      - [2.0, 1.24+]
      - [2.1, 1.25+]
      - [2.2, 1.26+]
      - [2.3..2.4, 1.28+]
      - [2.5, 1.30+]
      - [2.6, 1.31+]
      - [2.7, 1.32+]
      - [2.8..2.9, 1.33+]

  istio:
    basis: supported
    source: https://istio.io/latest/news/releases/{minor}.x/announcing-{minor}/
    ranges:
      - [1.13, 1.20-1.23]
      - [1.14, 1.21-1.24, &istio "https://github.com/istio/istio.io/blob/0a759c7fabfea45ce4e62701df28f684a96987cc/data/compatibility/supportStatus.yml"]
      - [1.15..1.16, 1.22-1.25, *istio]
      - [1.17, 1.23-1.26, *istio]
      - [1.18, 1.24-1.27]
      - [1.19, 1.25-1.28, *istio]
      - [1.20, 1.25-1.29, *istio]
      - [1.21, 1.26-1.29, *istio]
      - [1.22..1.23, 1.27-1.30]
      - [1.24, 1.28-1.31]
      - [1.25..1.26, 1.29-1.32]
      - [1.27, 1.29-1.33]
      - [1.28, 1.29-1.34]
      - [1.29, 1.31-1.35]
      - [1.30, 1.32-1.36]

  karpenter:
    basis: required
    source: https://github.com/aws/karpenter-provider-aws/blob/main/hack/docs/compatibilitymatrix_gen/compatibility.yaml
    through: [0.32, 0.33..0.37, 1.0]
    path: https://karpenter.sh/v1.0/upgrading/v1-migration/
    ranges:
      - [0.21..0.24, 1.21-1.24]
      - [0.25..0.27, 1.21-1.25]
      - [0.28..0.30, 1.23-1.27]
      - [0.31..0.33, 1.23-1.28]
      - [0.34..0.36, 1.23-1.29]
      - [0.37, 1.23-1.30]
      - [1.0.0..1.0.4, 1.25-1.30]
      - [1.0.5..1.1, 1.25-1.31]
      - [1.2..1.4, 1.25-1.32]
      - [1.5, 1.26-1.33]
      - [1.6..1.8, 1.26-1.34]
      - [1.9..1.12, 1.26-1.35]
      - [1.13..1.14, 1.26-1.36]

  keda:
    basis: tested
    source: https://github.com/kedacore/keda-docs/blob/main/content/docs/2.21/operate/cluster.md
    ranges:
      - [2.7..2.8, 1.17-1.25]
      - [2.9, 1.23-1.25]
      - [2.10, 1.24-1.26]
      - [2.11, 1.25-1.27]
      - [2.12, 1.26-1.28]
      - [2.13..2.14, 1.27-1.29]
      - [2.15, 1.28-1.30]
      - [2.16, 1.29-1.31]
      - [2.17, 1.30-1.32]
      - [2.18, 1.31-1.33]
      - [2.19, 1.32-1.34]
      - [2.20, 1.33-1.35]

  knative-serving: # What its controllers demand as they start.
    basis: required
    source: https://github.com/knative/serving/blob/knative-v{version}/vendor/knative.dev/pkg/version/version.go
    ranges:
      - [1.10, 1.24+]
      - [1.11, 1.25+]
      - [1.12, 1.26+]
      - [1.13, 1.27+]
      - [1.14..1.16, 1.28+]
      - [1.17, 1.30+]
      - [1.18, 1.31+]
      - [1.19..1.20, 1.32+]
      - [1.21, 1.33+]
      - [1.22, 1.34+]

  kueue:
    basis: required
    source: https://github.com/kubernetes-sigs/kueue/blob/v{version}/README.md
    ranges:
      - [0.4..0.7, 1.22+]
      - [0.8..0.11, 1.25+]
      - [0.12..0.19, 1.29+]

  kyverno:
    basis: supported
    source: https://github.com/kyverno/website/blob/release-1-13-0/content/en/docs/installation/_index.md
    advance: any
    path: https://github.com/kyverno/website/blob/main/src/content/docs/docs/installation/upgrading.md
    ranges:
      - [1.11, 1.25-1.28]
      - [1.12, 1.26-1.29]
      - [1.13, 1.28-1.31]
      - [1.14, 1.29-1.32, &kyverno "https://github.com/kyverno/website/blob/release-1-16-0/content/en/docs/installation/_index.md"]
      - [1.15, 1.30-1.33, *kyverno]
      - [1.16, 1.31-1.34, *kyverno]
      - [1.17, 1.32-1.35, "https://github.com/kyverno/website/blob/release-1-17-0/src/content/docs/docs/installation/installation.md"]
      - [1.18, 1.33-1.35, "https://github.com/kyverno/website/blob/release-1-18-0/src/content/docs/docs/installation/releases.md"]

  longhorn:
    basis: required
    source: https://longhorn.io/docs/archives/{minor}.0/deploy/install/
    advance: 1
    path: https://longhorn.io/docs/1.12.0/deploy/upgrade/
    ranges:
      - [1.2..1.3, 1.18-1.24]
      - [1.4..1.7, 1.21+]
      - [1.8..1.10, 1.25+]
      - [1.11..1.12, 1.25+, "https://longhorn.io/docs/{minor}.0/deploy/install/"]

  metallb:
    basis: required
    source: https://github.com/metallb/metallb/blob/v{version}/website/content/_index.md
    ranges:
      - [0.13..0.16, 1.13+]

  opentelemetry-operator:
    basis: supported
    source: https://github.com/open-telemetry/opentelemetry-operator/blob/main/docs/getting-started/compatibility.md
    ranges:
      - [0.81..0.83, 1.19-1.27, &older "https://github.com/open-telemetry/opentelemetry-operator/blob/v0.103.0/README.md"]
      - [0.84..0.85, 1.19-1.28, *older]
      - [0.86..0.90, 1.23-1.28, *older]
      - [0.91..0.100, 1.23-1.29, *older]
      - [0.101..0.107, 1.23-1.30, &old "https://github.com/open-telemetry/opentelemetry-operator/blob/v0.125.0/docs/compatibility.md"]
      - [0.108..0.116, 1.23-1.31, *old]
      - [0.117..0.125, 1.23-1.32, *old]
      - [0.126..0.127, 1.23-1.32]
      - [0.129, 1.23-1.33]
      - [0.131..0.140, 1.25-1.33]
      - [0.141, 1.25-1.34]
      - [0.142..0.156, 1.25-1.35]
      - [0.157..0.158, 1.25-1.36]

  prometheus-operator:
    basis: required
    source: https://github.com/prometheus-operator/prometheus-operator/blob/v0.93.0/Documentation/getting-started/compatibility.md
    ranges:
      - [0.40..0.83, 1.16+]
      - [0.84..0.93, 1.25+]

  rook:
    basis: required
    source: https://github.com/rook/rook/blob/v{version}/Documentation/Getting-Started/Prerequisites/prerequisites.md
    advance: 1
    path: https://github.com/rook/rook/blob/master/Documentation/Upgrade/rook-upgrade.md
    ranges:
      - [1.10, 1.19+]
      - [1.11, 1.21+]
      - [1.12, 1.22+]
      - [1.13, 1.23-1.29]
      - [1.14, 1.25-1.30]
      - [1.15, 1.26-1.31]
      - [1.16, 1.27-1.32]
      - [1.17, 1.28-1.33]
      - [1.18, 1.29-1.34]
      - [1.19, 1.30-1.35]
      - [1.20, 1.31-1.36]

  secrets-store-csi-driver: # Its chart's kubeVersion.
    basis: required
    source: https://github.com/kubernetes-sigs/secrets-store-csi-driver/blob/v{version}/charts/secrets-store-csi-driver/Chart.yaml
    ranges:
      - [0.3..1.5, 1.16+]
      - [1.6, 1.30+]

  strimzi:
    basis: required
    source: https://github.com/strimzi/strimzi-kafka-operator/blob/{version}/documentation/shared/attributes.adoc
    advance: any
    through: [0.49..0.51]
    path: https://github.com/strimzi/strimzi-kafka-operator/blob/0.51.0/documentation/modules/upgrading/con-upgrade-paths.adoc
    ranges:
      - [0.31, 1.16+]
      - [0.32..0.35, 1.19+]
      - [0.36..0.39, 1.21+]
      - [0.40..0.43, 1.23+]
      - [0.44..0.47, 1.25+]
      - [0.48..0.50, 1.27+]
      - [0.51..1.2, 1.30+]

  tekton-pipelines:
    basis: required
    source: https://github.com/tektoncd/pipeline/blob/main/README.md
    ranges:
      - [0.24..0.26, 1.18+]
      - [0.27..0.29, 1.19+]
      - [0.30..0.32, 1.20+]
      - [0.33..0.38, 1.21+]
      - [0.39..0.40, 1.22+]
      - [0.41..0.44, 1.23+]
      - [0.45..0.50, 1.24+]
      - [0.51..0.58, 1.25+]
      - [0.59..0.60, 1.27+]
      - [0.61..1.15, 1.28+]

  velero:
    basis: supported
    source: https://github.com/vmware-tanzu/velero/blob/main/README.md
    ranges:
      - [1.8..1.10, 1.18+, "https://github.com/vmware-tanzu/velero/blob/v1.11.0/README.md"]
      - [1.11..1.13, 1.18+, "https://github.com/vmware-tanzu/velero/blob/v1.14.0/README.md"]
      - [1.14..1.18, 1.18+]

  vertical-pod-autoscaler:
    basis: required
    source: https://github.com/kubernetes/autoscaler/blob/06bb683f7a995b8197e9a948f953eb945c989d3f/vertical-pod-autoscaler/docs/installation.md
    ranges:
      - [0.10, 1.22+]
      - [0.11, 1.22-1.24]
      - [0.12..1.1, 1.25+]
      - [1.2, 1.27+]
      - [1.3..1.5, 1.28+]

  volsync: # Its chart's kubeVersion.
    basis: required
    source: https://github.com/backube/volsync/blob/v{version}/helm/volsync/Chart.yaml
    ranges:
      - [0.7..0.16, 1.20+]
