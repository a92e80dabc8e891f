# The defaulting webhook (pkg/webhook/webhook.go) writes the object back from its Go type, and so with every required field.
completed:
  [OpenShiftPipelinesAsCode, TektonAddon, TektonChain, TektonConfig, TektonDashboard, TektonPipeline, TektonPruner, TektonResult,
   TektonTrigger]
