name: kubelore check
description: Check Kubernetes manifests, charts and kustomizations against the releases that you run.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and directories to check, one a line.
    default: .
  kubernetes-version:
    description: The target releases, like 1.34 or 1.32-1.34. By default those of .kubelore.yaml, or the latest.
    default: ""
  args:
    description: More arguments for kubelore check, one a line, like --crds=config/crd.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build kubelore
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOBIN: ${{ runner.temp }}/kubelore
      run: go -C "$GITHUB_ACTION_PATH" install -buildvcs=false ./cmd/kubelore
    - name: Check
      shell: bash
      # Inputs reach the script as variables, so that none of their text is run.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_RELEASES: ${{ inputs.kubernetes-version }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        command=("$RUNNER_TEMP/kubelore/kubelore" check)
        paths=()
        while read -r line; do [ -z "$line" ] || command+=("$line"); done <<<"$INPUT_ARGS"
        while read -r line; do [ -z "$line" ] || paths+=("$line"); done <<<"$INPUT_PATHS"
        [ -z "$INPUT_RELEASES" ] || command+=("--kubernetes-version=$INPUT_RELEASES")
        if [ -n "$INPUT_SARIF_FILE" ]; then
          "${command[@]}" --output=sarif --fail-on=never -- "${paths[@]}" >"$INPUT_SARIF_FILE"
        fi
        "${command[@]}" --output=github -- "${paths[@]}"
