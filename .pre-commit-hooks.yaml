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
