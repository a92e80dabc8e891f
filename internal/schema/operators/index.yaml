# The operators of the catalog. To add one, write its row and run
#
#     go run ./internal/dev/operators -fetch REPOSITORIES NAME
#
# groups      the API groups that are the operator's own; CRDs of other groups in its files are left out
# repository  owner/name on GitHub
# tags        the tags of its releases; * is the version, with or without a v. The default is "*"
# bare-tags   the last release whose tag has no v before its version, or all. Only links to a release need it
# crds        where the CRDs lie, from each version on. The catalog starts at the first. With template, the
#             lines that are only a Helm action are left out
#             With except, some of the files are left out. With served-as, each CRD is also served in another API version
# branches    the branches that are its releases, for a repository without tags. They are read as tags are
# aggregated  the kinds that an API server of its own serves, and the Swagger file among the crds that has their types
# components  files that name releases of other repositories; the CRDs then lie in those
# copy        its files in kubespec.dev's content/projects, for the releases that the repository does not give
# channel-of  the operator of which this is another edition, with the same kinds

- name: ack-dynamodb
  groups: [dynamodb.services.k8s.aws]
  repository: aws-controllers-k8s/dynamodb-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-ec2
  groups: [ec2.services.k8s.aws]
  repository: aws-controllers-k8s/ec2-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-ecr
  groups: [ecr.services.k8s.aws]
  repository: aws-controllers-k8s/ecr-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-eks
  groups: [eks.services.k8s.aws]
  repository: aws-controllers-k8s/eks-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-iam
  groups: [iam.services.k8s.aws]
  repository: aws-controllers-k8s/iam-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-rds
  groups: [rds.services.k8s.aws]
  repository: aws-controllers-k8s/rds-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-s3
  groups: [s3.services.k8s.aws]
  repository: aws-controllers-k8s/s3-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: ack-sqs
  groups: [sqs.services.k8s.aws]
  repository: aws-controllers-k8s/sqs-controller
  crds:
    - {from: 1.0.0, files: [config/crd/bases/*.yaml]}

- name: agentgateway
  groups: [agentgateway.dev]
  repository: agentgateway/agentgateway
  crds:
    - {from: 1.0.0, files: [controller/install/helm/agentgateway-crds/templates/*.yaml]}

- name: argo-cd
  aliases: [argocd]
  groups: [argoproj.io]
  repository: argoproj/argo-cd
  crds:
    - {from: 2.0.0, files: [manifests/crds/*-crd.yaml]}

- name: argo-rollouts
  groups: [argoproj.io]
  repository: argoproj/argo-rollouts
  crds:
    - {from: 1.0.0, files: [manifests/crds/*-crd.yaml]}

- name: argo-workflows # The set that its install.yaml has.
  groups: [argoproj.io]
  repository: argoproj/argo-workflows
  crds:
    - {from: 3.0.0, files: [manifests/base/crds/minimal/argoproj.io_*.yaml]}
    - {from: 4.0.0, files: [manifests/base/crds/full/argoproj.io_*.yaml]}

- name: aws-load-balancer-controller
  groups: [aga.k8s.aws, elbv2.k8s.aws, gateway.k8s.aws]
  repository: kubernetes-sigs/aws-load-balancer-controller
  crds:
    - {from: 2.2.0, files: [config/crd/*/*.k8s.aws_*.yaml]}

- name: calico
  groups: [crd.projectcalico.org, projectcalico.org]
  repository: projectcalico/calico
  crds:
    - {from: 3.17.0, files: [_includes/charts/calico/crds/kdd/*.yaml], served-as: projectcalico.org/v3}
    - {from: 3.21.3, files: [libcalico-go/config/crd/*.yaml], served-as: projectcalico.org/v3}
    - {from: 3.32.0, files: [libcalico-go/config/crd/*.yaml, api/config/crd/*.yaml]}

- name: cert-manager
  groups: [acme.cert-manager.io, cert-manager.io]
  repository: cert-manager/cert-manager
  crds:
    - {from: 0.11.0, files: [deploy/manifests/00-crds.yaml]}
    - {from: 0.15.0, files: ["deploy/crds/crd-{certificaterequests,certificates,challenges,clusterissuers,issuers,orders}.yaml"]}
    - {from: 1.7.0, files: [deploy/crds/*.yaml]}

- name: cilium
  groups: [cilium.io]
  repository: cilium/cilium
  tags: v*
  copy: cilium/*/*.yaml
  crds:
    - {from: 1.9.0, files: [pkg/k8s/apis/cilium.io/client/crds/*/*.yaml]}

- name: cloudnative-pg
  aliases: [cnpg]
  groups: [postgresql.cnpg.io]
  repository: cloudnative-pg/cloudnative-pg
  crds:
    - {from: 1.15.0, files: [config/crd/bases/*.yaml]}

- name: cluster-api
  aliases: [capi]
  groups: [addons.cluster.x-k8s.io, bootstrap.cluster.x-k8s.io, cluster.x-k8s.io, controlplane.cluster.x-k8s.io,
           exp.cluster.x-k8s.io, ipam.cluster.x-k8s.io, runtime.cluster.x-k8s.io]
  repository: kubernetes-sigs/cluster-api
  crds:
    - {from: 0.2.0, files: [config/crd/bases/*.yaml, "{bootstrap,controlplane}/kubeadm/config/crd/bases/*.yaml"]}
    - {from: 1.14.0, files: [core/config/crd/bases/*.yaml, "{bootstrap,controlplane}/kubeadm/config/crd/bases/*.yaml"]}

- name: config-connector
  aliases: [kcc]
  groups: [accesscontextmanager.cnrm.cloud.google.com, aiplatform.cnrm.cloud.google.com, aistreams.cnrm.cloud.google.com,
           alloydb.cnrm.cloud.google.com, analytics.cnrm.cloud.google.com, apigateway.cnrm.cloud.google.com,
           apigee.cnrm.cloud.google.com, apigeeregistry.cnrm.cloud.google.com, apihub.cnrm.cloud.google.com,
           apikeys.cnrm.cloud.google.com, appengine.cnrm.cloud.google.com, apphub.cnrm.cloud.google.com,
           appoptimize.cnrm.cloud.google.com, artifactregistry.cnrm.cloud.google.com, asset.cnrm.cloud.google.com,
           assuredworkloads.cnrm.cloud.google.com, automl.cnrm.cloud.google.com, backupdr.cnrm.cloud.google.com,
           batch.cnrm.cloud.google.com, beyondcorp.cnrm.cloud.google.com, bigquery.cnrm.cloud.google.com,
           bigqueryanalyticshub.cnrm.cloud.google.com, bigquerybiglake.cnrm.cloud.google.com,
           bigqueryconnection.cnrm.cloud.google.com, bigquerydatapolicy.cnrm.cloud.google.com,
           bigquerydatatransfer.cnrm.cloud.google.com, bigquerymigration.cnrm.cloud.google.com,
           bigqueryreservation.cnrm.cloud.google.com, bigtable.cnrm.cloud.google.com, billing.cnrm.cloud.google.com,
           billingbudgets.cnrm.cloud.google.com, binaryauthorization.cnrm.cloud.google.com,
           blockchainnodeengine.cnrm.cloud.google.com, certificatemanager.cnrm.cloud.google.com, ces.cnrm.cloud.google.com,
           cloudasset.cnrm.cloud.google.com, cloudbuild.cnrm.cloud.google.com, clouddeploy.cnrm.cloud.google.com,
           clouddms.cnrm.cloud.google.com, cloudfunctions.cnrm.cloud.google.com, cloudfunctions2.cnrm.cloud.google.com,
           cloudidentity.cnrm.cloud.google.com, cloudids.cnrm.cloud.google.com, cloudiot.cnrm.cloud.google.com,
           cloudquota.cnrm.cloud.google.com, cloudscheduler.cnrm.cloud.google.com,
           cloudsecuritycompliance.cnrm.cloud.google.com, cloudtalentsolution.cnrm.cloud.google.com,
           cloudtasks.cnrm.cloud.google.com, colab.cnrm.cloud.google.com, composer.cnrm.cloud.google.com,
           compute.cnrm.cloud.google.com, configcontroller.cnrm.cloud.google.com, configdelivery.cnrm.cloud.google.com,
           configdeployment.cnrm.cloud.google.com, connectors.cnrm.cloud.google.com,
           contactcenterinsights.cnrm.cloud.google.com, container.cnrm.cloud.google.com,
           containeranalysis.cnrm.cloud.google.com, containerattached.cnrm.cloud.google.com,
           contentwarehouse.cnrm.cloud.google.com, core.cnrm.cloud.google.com, customize.core.cnrm.cloud.google.com,
           datacatalog.cnrm.cloud.google.com, dataflow.cnrm.cloud.google.com, dataform.cnrm.cloud.google.com,
           datafusion.cnrm.cloud.google.com, datalabeling.cnrm.cloud.google.com, datalineage.cnrm.cloud.google.com,
           datamigration.cnrm.cloud.google.com, dataplex.cnrm.cloud.google.com, dataproc.cnrm.cloud.google.com,
           datastore.cnrm.cloud.google.com, datastream.cnrm.cloud.google.com, deploymentmanager.cnrm.cloud.google.com,
           developerconnect.cnrm.cloud.google.com, devicestreaming.cnrm.cloud.google.com, dialogflow.cnrm.cloud.google.com,
           dialogflowcx.cnrm.cloud.google.com, discoveryengine.cnrm.cloud.google.com, dlp.cnrm.cloud.google.com,
           dns.cnrm.cloud.google.com, documentai.cnrm.cloud.google.com, edgecontainer.cnrm.cloud.google.com,
           edgenetwork.cnrm.cloud.google.com, essentialcontacts.cnrm.cloud.google.com, eventarc.cnrm.cloud.google.com,
           filestore.cnrm.cloud.google.com, firebase.cnrm.cloud.google.com, firebasedatabase.cnrm.cloud.google.com,
           firebasehosting.cnrm.cloud.google.com, firebasestorage.cnrm.cloud.google.com, firestore.cnrm.cloud.google.com,
           gameservices.cnrm.cloud.google.com, geminidataanalytics.cnrm.cloud.google.com, gkebackup.cnrm.cloud.google.com,
           gkehub.cnrm.cloud.google.com, gkemulticloud.cnrm.cloud.google.com, grafeas.cnrm.cloud.google.com,
           healthcare.cnrm.cloud.google.com, hypercomputecluster.cnrm.cloud.google.com, iam.cnrm.cloud.google.com,
           iap.cnrm.cloud.google.com, identityplatform.cnrm.cloud.google.com, kms.cnrm.cloud.google.com,
           licensemanager.cnrm.cloud.google.com, livestream.cnrm.cloud.google.com, logging.cnrm.cloud.google.com,
           managedkafka.cnrm.cloud.google.com, mapmanagement.cnrm.cloud.google.com, memcache.cnrm.cloud.google.com,
           memorystore.cnrm.cloud.google.com, metastore.cnrm.cloud.google.com, migrationcenter.cnrm.cloud.google.com,
           mlengine.cnrm.cloud.google.com, modelarmor.cnrm.cloud.google.com, monitoring.cnrm.cloud.google.com,
           netapp.cnrm.cloud.google.com, networkconnectivity.cnrm.cloud.google.com,
           networkmanagement.cnrm.cloud.google.com, networksecurity.cnrm.cloud.google.com,
           networkservices.cnrm.cloud.google.com, notebooks.cnrm.cloud.google.com, orgpolicy.cnrm.cloud.google.com,
           osconfig.cnrm.cloud.google.com, oslogin.cnrm.cloud.google.com, parametermanager.cnrm.cloud.google.com,
           privateca.cnrm.cloud.google.com, privilegedaccessmanager.cnrm.cloud.google.com, pubsub.cnrm.cloud.google.com,
           pubsublite.cnrm.cloud.google.com, rapidmigrationassessment.cnrm.cloud.google.com,
           recaptchaenterprise.cnrm.cloud.google.com, redis.cnrm.cloud.google.com, resourcemanager.cnrm.cloud.google.com,
           run.cnrm.cloud.google.com, saasservicemgmt.cnrm.cloud.google.com, secretmanager.cnrm.cloud.google.com,
           securesourcemanager.cnrm.cloud.google.com, securitycenter.cnrm.cloud.google.com,
           securitycentermanagement.cnrm.cloud.google.com, servicedirectory.cnrm.cloud.google.com,
           servicenetworking.cnrm.cloud.google.com, serviceusage.cnrm.cloud.google.com, sourcerepo.cnrm.cloud.google.com,
           spanner.cnrm.cloud.google.com, speech.cnrm.cloud.google.com, sql.cnrm.cloud.google.com,
           sqladmin.cnrm.cloud.google.com, storage.cnrm.cloud.google.com, storageinsights.cnrm.cloud.google.com,
           storagetransfer.cnrm.cloud.google.com, tags.cnrm.cloud.google.com, testing.cnrm.cloud.google.com,
           tpu.cnrm.cloud.google.com, transcoder.cnrm.cloud.google.com, translate.cnrm.cloud.google.com,
           vectorsearch.cnrm.cloud.google.com, vertexai.cnrm.cloud.google.com, videostitcher.cnrm.cloud.google.com,
           vision.cnrm.cloud.google.com, visionai.cnrm.cloud.google.com, vmwareengine.cnrm.cloud.google.com,
           vpcaccess.cnrm.cloud.google.com, workflowexecutions.cnrm.cloud.google.com, workflows.cnrm.cloud.google.com,
           workloadmanager.cnrm.cloud.google.com, workstations.cnrm.cloud.google.com]
  repository: GoogleCloudPlatform/k8s-config-connector
  crds:
    - {from: 1.90.0, files: [config/crds/resources/*.yaml, operator/config/crd/bases/*.yaml]}

- name: couchbase-operator # Its build makes the CRDs, and its tags do not hold them.
  aliases: [couchbase]
  groups: [couchbase.com]
  repository: couchbase/couchbase-operator
  copy: couchbase-operator/*/*.yaml

- name: crossplane
  groups: [apiextensions.crossplane.io, ops.crossplane.io, pkg.crossplane.io, protection.crossplane.io,
           secrets.crossplane.io]
  repository: crossplane/crossplane
  crds:
    - {from: 1.2.0, files: [cluster/crds/*.yaml]}

- name: eck-operator
  aliases: [eck]
  groups: [agent.k8s.elastic.co, apm.k8s.elastic.co, autoops.k8s.elastic.co, autoscaling.k8s.elastic.co,
           beat.k8s.elastic.co, elasticsearch.k8s.elastic.co, enterprisesearch.k8s.elastic.co, kibana.k8s.elastic.co,
           logstash.k8s.elastic.co, maps.k8s.elastic.co, packageregistry.k8s.elastic.co,
           stackconfigpolicy.k8s.elastic.co]
  repository: elastic/cloud-on-k8s
  bare-tags: 2.6.0
  crds:
    - {from: 1.0.0, files: [config/crds/all-crds.yaml]}
    - {from: 1.7.0, files: [config/crds/v1/all-crds.yaml]}

- name: envoy-gateway
  groups: [config.gateway.envoyproxy.io, gateway.envoyproxy.io]
  repository: envoyproxy/gateway
  crds:
    - {from: 0.2.0, files: [internal/provider/kubernetes/config/crd/bases/*.yaml]}
    - {from: 0.4.0, files: [charts/gateway-helm/crds/generated/*.yaml]}
    - {from: 1.8.0, files: [charts/gateway-helm/charts/crds/crds/generated/*.yaml]}

- name: external-dns
  groups: [externaldns.k8s.io]
  repository: kubernetes-sigs/external-dns
  crds:
    - {from: 0.8.0, files: [docs/contributing/crd-source/crd-manifest.yaml]}
    - {from: 0.16.0, files: [docs/sources/crd/crd-manifest.yaml]}
    - {from: 0.17.0, files: [config/crd/standard/*.yaml]}

- name: external-secrets
  aliases: [eso, external-secrets-operator]
  groups: [external-secrets.io, generators.external-secrets.io]
  repository: external-secrets/external-secrets
  crds:
    - {from: 0.1.0, files: [deploy/crds/*.yaml]}

- name: external-snapshotter
  aliases: [snapshot-controller]
  groups: [groupsnapshot.storage.k8s.io, snapshot.storage.k8s.io]
  repository: kubernetes-csi/external-snapshotter
  crds:
    - {from: 3.0.0, files: [client/config/crd/*.k8s.io_*.yaml]}

- name: flux
  aliases: [flux2, fluxcd]
  groups: [helm.toolkit.fluxcd.io, image.toolkit.fluxcd.io, kustomize.toolkit.fluxcd.io, notification.toolkit.fluxcd.io,
           source.extensions.fluxcd.io, source.toolkit.fluxcd.io]
  repository: fluxcd/flux2
  components: manifests/bases/*/kustomization.yaml
  crds:
    - {from: 0.13.0, files: [config/crd/bases/*.yaml]}

- name: flux-operator
  groups: [fluxcd.controlplane.io]
  repository: controlplaneio-fluxcd/flux-operator
  crds:
    - {from: 0.0.1, files: [config/crd/bases/*.yaml]}

- name: gatekeeper
  groups: [config.gatekeeper.sh, connection.gatekeeper.sh, expansion.gatekeeper.sh, externaldata.gatekeeper.sh,
           mutations.gatekeeper.sh, status.gatekeeper.sh, syncset.gatekeeper.sh, templates.gatekeeper.sh]
  repository: open-policy-agent/gatekeeper
  crds:
    - {from: 3.5.0, files: [deploy/gatekeeper.yaml]}

- name: gateway-api
  aliases: [gateway-api-standard]
  groups: [gateway.networking.k8s.io]
  repository: kubernetes-sigs/gateway-api
  crds:
    - {from: 0.4.0, files: [config/crd/v1alpha2/*.yaml]}
    - {from: 0.5.0, files: [config/crd/standard/*.yaml]}

- name: gateway-api-experimental
  channel-of: gateway-api
  groups: [gateway.networking.k8s.io, gateway.networking.x-k8s.io]
  repository: kubernetes-sigs/gateway-api
  crds:
    - {from: 0.5.0, files: [config/crd/experimental/gateway*.yaml]}

- name: gke-gateway
  groups: [networking.gke.io]
  repository: GoogleCloudPlatform/gke-gateway-api
  crds:
    - {from: 1.1.0, files: [config/crd/*.yaml]}

- name: gke-managed-certs
  groups: [networking.gke.io]
  repository: GoogleCloudPlatform/gke-managed-certs
  crds:
    - {from: 1.0.0, files: [deploy/managedcertificates-crd.yaml]}

- name: grafana-operator
  groups: [grafana.integreatly.org, integreatly.org]
  repository: grafana/grafana-operator
  crds:
    - {from: 4.0.1, files: [config/crd/bases/*.yaml]}

- name: istio
  groups: [config.istio.io, extensions.istio.io, networking.istio.io, rbac.istio.io, security.istio.io, telemetry.istio.io]
  repository: istio/istio
  bare-tags: all
  crds:
    - {from: 1.6.0, files: [manifests/charts/base/crds/crd-all.gen.yaml]}
    - {from: 1.24.0, files: [manifests/charts/base/files/crd-all.gen.yaml]}

- name: k6-operator
  aliases: [k6]
  groups: [k6.io]
  repository: grafana/k6-operator
  crds:
    - {from: 0.0.1, files: [config/crd/bases/*.yaml]}

- name: kargo
  groups: [kargo.akuity.io]
  repository: akuity/kargo
  crds:
    - {from: 0.1.0, files: [charts/kargo/crds/*.yaml]}
    - {from: 0.5.0, files: [charts/kargo/resources/crds/*.yaml]}

- name: karpenter
  groups: [autoscaling.x-k8s.io, compute.k8s.aws, karpenter.k8s.aws, karpenter.sh]
  repository: aws/karpenter-provider-aws
  crds:
    - {from: 0.5.0, files: [charts/karpenter/crds/*.yaml]}
    - {from: 0.19.0, files: [pkg/apis/crds/*.yaml]}

- name: keda
  groups: [eventing.keda.sh, keda.k8s.io, keda.sh]
  repository: kedacore/keda
  crds:
    - {from: 1.0.0, files: [deploy/crds/*_crd.yaml]}
    - {from: 2.0.0, files: [config/crd/bases/*.yaml]}

- name: kgateway
  groups: [gateway.kgateway.dev]
  repository: kgateway-dev/kgateway
  copy: kgateway/*/*.yaml
  crds:
    - {from: 2.0.0, files: [install/helm/kgateway-crds/templates/gateway.kgateway.dev_*.yaml]}

- name: knative-serving
  groups: [autoscaling.internal.knative.dev, caching.internal.knative.dev, networking.internal.knative.dev,
           serving.knative.dev]
  repository: knative/serving
  tags: knative-*
  crds:
    - {from: 1.0.0, files: [config/core/300-imagecache.yaml, config/core/300-resources/*.yaml]}

- name: kuberay
  groups: [ray.io]
  repository: ray-project/kuberay
  crds:
    - {from: 0.1.0, files: [ray-operator/config/crd/bases/*.yaml]}

- name: kueue
  groups: [kueue.x-k8s.io]
  repository: kubernetes-sigs/kueue
  crds:
    - {from: 0.1.0, files: [config/crd/bases/*.yaml]}
    - {from: 0.2.0, files: [config/components/crd/bases/*.yaml]}

- name: kyverno
  groups: [kyverno.io, policies.kyverno.io, reports.kyverno.io, wgpolicyk8s.io]
  repository: kyverno/kyverno
  crds:
    - {from: 1.1.7, files: [definitions/crds/*.yaml]}
    - {from: 1.6.0, files: [config/crds/**/*_*.yaml]}

- name: loki # The Loki Operator, as releases of Loki held it. Their tags no longer do.
  groups: [loki.grafana.com]
  repository: grafana/loki
  copy: loki/*/loki.grafana.com_*.yaml

- name: loki-operator # The same, by its own releases.
  channel-of: loki
  groups: [loki.grafana.com]
  repository: grafana/loki
  tags: operator/*
  crds:
    - {from: 0.4.0, files: [operator/bundle/community/manifests/loki.grafana.com_*.yaml]}

- name: longhorn
  groups: [longhorn.io]
  repository: longhorn/longhorn
  crds:
    - {from: 1.2.0, files: [deploy/longhorn.yaml]}

- name: metallb
  groups: [metallb.io]
  repository: metallb/metallb
  crds:
    - {from: 0.13.0, files: [config/crd/bases/*.yaml]}

- name: multus
  groups: [k8s.cni.cncf.io]
  repository: k8snetworkplumbingwg/multus-cni
  crds:
    - {from: 3.4.0, files: [images/multus-daemonset.yml]}
    - {from: 3.9.0, files: [deployments/multus-daemonset.yml]}

- name: node-feature-discovery
  aliases: [nfd]
  groups: [nfd.k8s-sigs.io]
  repository: kubernetes-sigs/node-feature-discovery
  crds:
    - {from: 0.10.0, files: [deployment/base/nfd-crds/*crd*.yaml]}

- name: openshift
  aliases: [ocp, okd]
  groups: [apiserver.openshift.io, apps.openshift.io, authorization.openshift.io, build.openshift.io,
           cloud.network.openshift.io, config.openshift.io, console.openshift.io, helm.openshift.io, image.openshift.io,
           imageregistry.operator.openshift.io, ingress.operator.openshift.io, machine.openshift.io,
           machineconfiguration.openshift.io, monitoring.openshift.io, network.openshift.io, network.operator.openshift.io,
           oauth.openshift.io, operator.openshift.io, project.openshift.io, quota.openshift.io, route.openshift.io,
           samples.operator.openshift.io, security.openshift.io, template.openshift.io, user.openshift.io]
  repository: openshift/api
  tags: release-*
  branches: [release-4.12, release-4.13, release-4.14, release-4.15, release-4.16, release-4.17, release-4.18, release-4.19,
             release-4.20, release-4.21, release-4.22]
  crds:
    - from: 4.12.0
      files: ["*/v1*/*crd*.yaml", openapi/openapi.json]
      except: &not-in-a-default-cluster
        ["**/*{NoUpgrade,noupgrade,techpreview,Hypershift,OKD,testsuite}*", "{example,payload-manifests,route}/**"]
    - from: 4.16.0
      files: ["*/v1*/zz_generated.crd-manifests/*.yaml", openapi/openapi.json]
      except: *not-in-a-default-cluster
  aggregated:
    file: openapi/openapi.json
    namespaced:
      apps.openshift.io/v1: [DeploymentConfig]
      authorization.openshift.io/v1: [Role, RoleBinding]
      build.openshift.io/v1: [Build, BuildConfig]
      image.openshift.io/v1: [ImageStream, ImageStreamImport, ImageStreamTag, ImageTag]
      route.openshift.io/v1: [Route]
      template.openshift.io/v1: [Template, TemplateInstance]
    cluster:
      authorization.openshift.io/v1: [ClusterRole, ClusterRoleBinding]
      image.openshift.io/v1: [Image]
      oauth.openshift.io/v1: [OAuthClient]
      project.openshift.io/v1: [Project, ProjectRequest]
      user.openshift.io/v1: [Group, Identity, User, UserIdentityMapping]

- name: opentelemetry-operator
  aliases: [opentelemetry]
  groups: [opentelemetry.io]
  repository: open-telemetry/opentelemetry-operator
  crds:
    - {from: 0.11.0, files: [config/crd/bases/*.yaml]}

- name: operator-lifecycle-manager
  aliases: [olm]
  groups: [operators.coreos.com]
  repository: operator-framework/operator-lifecycle-manager
  crds:
    - {from: 0.17.0, files: [deploy/chart/crds/*.yaml]}

- name: prometheus-operator
  groups: [monitoring.coreos.com]
  repository: prometheus-operator/prometheus-operator
  copy: prometheus-operator/*/monitoring.*.yaml
  crds:
    - {from: 0.17.0, files: [example/prometheus-operator-crd/*.yaml]}

- name: rook
  aliases: [rook-ceph]
  groups: [ceph.rook.io, objectbucket.io]
  repository: rook/rook
  crds:
    - {from: 1.6.0, files: [cluster/examples/kubernetes/ceph/crds.yaml]}
    - {from: 1.8.0, files: [deploy/examples/crds.yaml]}

- name: sealed-secrets
  groups: [bitnami.com]
  repository: bitnami-labs/sealed-secrets
  crds:
    - {from: 0.14.0, files: [helm/sealed-secrets/crds/*.yaml]}

- name: secrets-store-csi-driver
  groups: [secrets-store.csi.x-k8s.io]
  repository: kubernetes-sigs/secrets-store-csi-driver
  crds:
    - {from: 0.1.0, files: [config/crd/bases/*.yaml]}

- name: strimzi
  groups: [core.strimzi.io, kafka.strimzi.io]
  repository: strimzi/strimzi-kafka-operator
  bare-tags: all
  crds:
    - {from: 0.22.0, files: [install/cluster-operator/*-Crd-*.yaml]}

- name: tailscale-operator
  aliases: [tailscale]
  groups: [tailscale.com]
  repository: tailscale/tailscale
  crds:
    - {from: 1.58.0, files: [cmd/k8s-operator/deploy/crds/*.yaml]}

- name: tekton-operator
  groups: [operator.tekton.dev]
  repository: tektoncd/operator
  crds:
    - {from: 0.60.0, files: ["config/{base,kubernetes/base,openshift/base}/300-*crd.yaml"]}
    - {from: 0.80.0, files: [config/base/generated-crds/*.yaml]}

- name: tekton-pipelines
  aliases: [tekton]
  groups: [resolution.tekton.dev, tekton.dev]
  repository: tektoncd/pipeline
  crds:
    - {from: 0.20.0, files: [config/300-*.yaml]}
    - {from: 0.58.0, files: [config/300-crds/*.yaml]}

- name: tekton-triggers
  groups: [triggers.tekton.dev]
  repository: tektoncd/triggers
  crds:
    - {from: 0.15.0, files: [config/300-*.yaml]}

- name: traefik
  groups: [traefik.containo.us, traefik.io]
  repository: traefik/traefik
  crds:
    - {from: 2.5.0, files: [docs/content/reference/dynamic-configuration/traefik.containo.us_*.yaml]}
    - {from: 2.8.0, files: [docs/content/reference/dynamic-configuration/kubernetes-crd-definition-v1.yml]}

- name: trust-manager
  groups: [trust.cert-manager.io]
  repository: cert-manager/trust-manager
  crds:
    - {from: 0.1.0, files: [deploy/charts/*/templates/*trust.cert-manager.io_bundles.yaml]}
    - {from: 0.4.0, files: [deploy/crds/trust.cert-manager.io_bundles.yaml]}
    - {from: 0.10.0, files: [deploy/charts/trust-manager/templates/crd-trust.*.yaml], template: true}
    - {from: 0.15.0, files: [deploy/crds/trust.cert-manager.io_bundles.yaml]}

- name: velero
  groups: [velero.io]
  repository: vmware-tanzu/velero
  crds:
    - {from: 1.6.3, files: ["config/crd/{v1,v2alpha1}/bases/*.yaml"]}

- name: vertical-pod-autoscaler
  aliases: [vpa]
  groups: [autoscaling.k8s.io]
  repository: kubernetes/autoscaler
  bare-tags: all
  tags: vertical-pod-autoscaler-*
  crds:
    - {from: 0.10.0, files: [vertical-pod-autoscaler/deploy/vpa-v1-crd-gen.yaml]}

- name: victoria-metrics-operator
  groups: [operator.victoriametrics.com]
  repository: VictoriaMetrics/operator
  crds:
    - {from: 0.20.0, files: [config/crd/bases/*.yaml]}
    - {from: 0.46.0, files: [config/crd/overlay/crd.yaml]}
    - {from: 0.68.2, files: [config/crd/overlay/crd.descriptionless.yaml]}

- name: volsync
  groups: [volsync.backube]
  repository: backube/volsync
  crds:
    - {from: 0.3.0, files: [config/crd/bases/*.yaml]}
