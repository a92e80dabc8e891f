version: 1
successors:
  Provisioner: [NodePool]
  AWSNodeTemplate: [EC2NodeClass]
  Machine: [NodeClaim]

conversions:
  - kinds: [NodePool]
    from: [v1beta1]
    to: v1
    source: &guide https://karpenter.sh/v1.0/upgrading/v1-migration/
    edits:
      - {move: spec.disruption.expireAfter, to: spec.template.spec.expireAfter}
      - {same: spec.disruption}
      - in: [spec.disruption]
        edits:
          - {same: consolidationPolicy}
          - {replace: consolidationPolicy, values: {WhenUnderutilized: WhenEmptyOrUnderutilized}}
          - {set: consolidateAfter, value: 0s, text: "v1 requires it, and v1beta1 did not wait"}
      - in: [spec.template.spec.nodeClassRef]
        edits:
          - {move: apiVersion, to: group, as: group}
          - {set: kind, value: EC2NodeClass, when: [{field: group, is: ["", karpenter.k8s.aws]}], text: v1 requires it}
          - {set: group, value: karpenter.k8s.aws, when: [{field: kind, is: [EC2NodeClass]}], text: v1 requires it}
      - decide: spec.template.spec.kubelet
        text: >-
          move spec.template.spec.kubelet to spec.kubelet of the pool's EC2NodeClass. Pools with different kubelet
          settings need a node class each

  - kinds: [EC2NodeClass]
    from: [v1beta1]
    to: v1
    source: *guide
    edits:
      - in: [spec]
        unless: [{field: amiSelectorTerms}]
        edits:
          - {set: amiSelectorTerms, value: [{alias: al2@latest}], when: [{field: amiFamily, is: [AL2]}], text: &latest v1beta1 took the family's latest image}
          - {set: amiSelectorTerms, value: [{alias: al2023@latest}], when: [{field: amiFamily, is: [AL2023]}], text: *latest}
          - {set: amiSelectorTerms, value: [{alias: bottlerocket@latest}], when: [{field: amiFamily, is: [Bottlerocket]}], text: *latest}
          - {set: amiSelectorTerms, value: [{alias: windows2019@latest}], when: [{field: amiFamily, is: [Windows2019]}], text: *latest}
          - {set: amiSelectorTerms, value: [{alias: windows2022@latest}], when: [{field: amiFamily, is: [Windows2022]}], text: *latest}
      - {set: spec.metadataOptions.httpPutResponseHopLimit, value: 2, text: "the new default of 1 cuts pods off from the instance metadata service"}
      - decide: spec.amiFamily
        when: [{field: spec.amiFamily, is: [Ubuntu]}]
        text: >-
          replace the Ubuntu family, which is gone: use amiFamily AL2 or Custom, select the images with amiSelectorTerms,
          and map the root volume to /dev/sda1

changes:
  - release: 1.0.0
    kinds: [EC2NodeClass]
    when: [{field: spec.amiFamily, is: [Custom]}]
    unless: [{field: spec.userData, matches: karpenter\.sh/unregistered}]
    at: spec.amiFamily
    message: nodes of the Custom family must now register with the taint karpenter.sh/unregistered:NoExecute
    help: Have the kubelet add it, in userData or in the image.
    source: *guide

tasks:
  - before: 1.0.0
    text: Move to the last patch of the present minor release, with its conversion webhooks on. Give the controller the IAM policy of 1.0.
    source: *guide
  - before: 1.0.0
    text: Replace the annotations karpenter.sh/do-not-evict and do-not-consolidate with karpenter.sh/do-not-disrupt.
    source: *guide
  - before: 1.1.0
    text: Check that status.storedVersions of each Karpenter CRD lists only v1. Release 1.0.6 and later migrate the stored objects.
    source: *guide
