- id: kubelore
  name: kubelore check
  description: Check Kubernetes manifests against the releases that you run.
  language: golang
  # A CRD, a patch or a values file changes the verdict on other files, so the hook reads whole directories.
  entry: kubelore check
  args: [.]
  pass_filenames: false
  # Any file may be a generator's input or a part of a chart, and deleting one may break a build, so it always runs.
  always_run: true
- id: kubelore-changed
  name: kubelore check of the changed files
  description: Check all that the changed YAML and JSON files are a part of.
  language: golang
  entry: kubelore check --allow-empty --skip-other-files
  types_or: [yaml, json]
  require_serial: true
