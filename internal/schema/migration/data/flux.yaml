version: 1
conversions:
  - kinds: [Kustomization]
    from: [v1beta1, v1beta2]
    to: v1
    source: https://github.com/fluxcd/kustomize-controller/tree/v1.2.2/api
    edits:
      - {drop: spec.validation}
      - in: [spec]
        edits: &patches # kustomize applies strategic merge patches before the others, and JSON patches after them.
          - {move: patchesStrategicMerge, to: patches, as: patches, join: first}
          - {move: patchesJson6902, to: patches, as: patches, join: last}

  - kinds: [HelmRelease]
    from: [v2beta1, v2beta2]
    to: v2
    source: https://github.com/fluxcd/helm-controller/tree/v0.37.4/api
    edits:
      - {in: ["spec.postRenderers[].kustomize"], edits: *patches}
      - {in: [spec.chart.spec], move: valuesFile, to: valuesFiles, as: list, join: first}

  - kinds: [GitRepository, HelmChart, Bucket]
    from: [v1beta2]
    to: v1
    source: https://github.com/fluxcd/source-controller/tree/v1.2.4/api
    edits:
      - {drop: spec.gitImplementation}
      - {move: spec.valuesFile, to: spec.valuesFiles, as: list, join: first}

tasks:
  - before: 2.7.0
    text: &migrate Run flux migrate on the cluster, so that no object is stored in an API version that the new CRDs drop.
    source: &command https://fluxcd.io/flux/cmd/flux_migrate/
  - {before: 2.8.0, text: *migrate, source: *command}
  - {before: 2.9.0, text: *migrate, source: *command}
