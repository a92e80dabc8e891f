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
  against:
    description: What is deployed, to judge changes as updates. It is base for the pull request's base, or a value of --against.
    default: ""
  fetch:
    description: >-
      Whether to download charts, remote bases and CRDs first, and to cache them between runs, true or false.
      A fork's pull request may download only from the hosts that its base uses.
    default: "true"
  diff:
    description: Whether to put what changes from against into the job summary, as kubelore render --against does, true or false.
    default: "false"
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""
  untrusted:
    description: Whether the input may be a stranger's, true or false. By default it is for a pull request from a fork.
    default: auto

runs:
  using: composite
  steps:
    - name: Download kubelore
      id: download
      shell: bash
      env:
        VERSION: ${{ github.action_ref }}
        RELEASES: https://github.com/${{ github.action_repository }}/releases/download
      run: |
        mkdir -p "$RUNNER_TEMP/kubelore"
        cd "$(mktemp -d "$RUNNER_TEMP/kubelore-release.XXXXXX")"
        case "$RUNNER_OS" in Linux) os=linux form=tar.gz ;; macOS) os=darwin form=tar.gz ;; *) os=windows form=zip ;; esac
        case "$RUNNER_ARCH" in X64) arch=amd64 ;; ARM64) arch=arm64 ;; *) arch=other ;; esac
        archive="kubelore_${VERSION#v}_${os}_$arch.$form"
        get() { curl --fail --silent --location --retry 3 --output "$1" "$RELEASES/$VERSION/$1"; }
        if [[ "$VERSION" =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] && get "$archive"; then
          sum=$(openssl dgst -sha256 -r <"$archive")
          if ! get checksums.txt || ! grep -qxF "${sum%% *}  $archive" checksums.txt; then
            echo "::error::$archive does not have its published checksum"
            exit 1
          fi
          if [ "$form" = zip ]; then unzip -qo "$archive" kubelore.exe -d "$RUNNER_TEMP/kubelore"; else tar -xzf "$archive" -C "$RUNNER_TEMP/kubelore" kubelore; fi
        else
          # A branch moves, so a build is known by its source.
          sum=$(cd "$GITHUB_ACTION_PATH" && find . -name .git -prune -o -type f -exec openssl dgst -sha256 -r {} + | LC_ALL=C sort | openssl dgst -sha256 -r)
          echo "key=kubelore-$RUNNER_OS-$RUNNER_ARCH-${sum%% *}" >>"$GITHUB_OUTPUT"
        fi
    - name: Restore an earlier build
      id: restore
      if: steps.download.outputs.key
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.download.outputs.key }}
        path: ${{ runner.temp }}/kubelore
    # The newest Go is unpacked beside the build, since setup-go would change the Go of the caller's later steps.
    # The compiler is spared the debug data that the linker would drop, and inlining in generated code that hardly runs.
    - name: Build kubelore
      if: steps.download.outputs.key && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        GO_NEWEST: https://go.dev/VERSION?m=text
        GO_DOWNLOADS: https://dl.google.com/go
      run: |
        work=$(mktemp -d "$RUNNER_TEMP/kubelore-build.XXXXXX")
        cd "$work"
        case "$RUNNER_OS" in Linux) os=linux form=tar.gz ;; macOS) os=darwin form=tar.gz ;; *) os=windows form=zip ;; esac
        case "$RUNNER_ARCH" in X64) arch=amd64 ;; X86) arch=386 ;; ARM) arch=armv6l ;; *) arch=arm64 ;; esac
        get() { curl --fail --silent --show-error --location --retry 3 "$@"; }
        archive="$(get "$GO_NEWEST" | sed -n 1p).$os-$arch.$form"
        get --output "$archive" "$GO_DOWNLOADS/$archive"
        sum=$(openssl dgst -sha256 -r <"$archive")
        if [ "${sum%% *}" != "$(get "$GO_DOWNLOADS/$archive.sha256")" ]; then
          echo "::error::$archive does not have its published checksum"
          exit 1
        fi
        if [ "$form" = zip ]; then unzip -q "$archive"; else tar -xzf "$archive"; fi
        env -u GOROOT -u GOOS -u GOARCH GOENV=off GOWORK=off GOTOOLCHAIN=local GOFLAGS=-modcacherw CGO_ENABLED=0 \
          GOPATH="$work/path" GOMODCACHE="$work/modules" GOCACHE="$work/cache" GOBIN="$RUNNER_TEMP/kubelore" \
          go/bin/go -C "$GITHUB_ACTION_PATH" install -buildvcs=false -ldflags='-s -w' \
          -gcflags=all=-dwarf=false -gcflags='k8s.io/api/...=-dwarf=false -l' ./cmd/kubelore
    # It is saved at once, since a job that fails, as a gate's does, saves nothing at its end.
    - name: Keep the build
      if: steps.download.outputs.key && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.download.outputs.key }}
        path: ${{ runner.temp }}/kubelore
    - name: Restore the downloads
      if: inputs.fetch == 'true'
      uses: actions/cache/restore@v4
      with:
        key: kubelore-downloads-${{ github.job }}-
        restore-keys: kubelore-downloads-${{ github.job }}-
        path: ${{ runner.temp }}/kubelore-downloads
    - name: Check
      id: check
      shell: bash
      # Inputs reach the script as variables, so that none of their text is run.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_RELEASES: ${{ inputs.kubernetes-version }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_AGAINST: ${{ inputs.against }}
        BASE_COMMIT: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        INPUT_FETCH: ${{ inputs.fetch }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_UNTRUSTED: ${{ inputs.untrusted }}
        # A fork that has been deleted has no name, and so differs too.
        FROM_A_FORK: >-
          ${{ (github.event.pull_request && github.event.pull_request.head.repo.full_name != github.repository) ||
          (github.event.workflow_run && github.event.workflow_run.head_repository.full_name != github.repository) }}
      run: |
        kubelore="$RUNNER_TEMP/kubelore/kubelore"
        args=() paths=() flags=()
        while read -r line; do [ -z "$line" ] || args+=("$line"); done <<<"$INPUT_ARGS"
        while read -r line; do [ -z "$line" ] || paths+=("$line"); done <<<"$INPUT_PATHS"
        [ -z "$INPUT_RELEASES" ] || flags+=("--kubernetes-version=$INPUT_RELEASES")
        case "${INPUT_AGAINST:-}" in
          "") ;;
          base)
            if [ -z "${BASE_COMMIT//0/}" ]; then
              echo "::notice::This event has no base, so changes are not judged as updates."
            elif git cat-file -e "$BASE_COMMIT^{tree}" 2>/dev/null; then
              flags+=("--against=git:$BASE_COMMIT")
            else
              echo "::error::The checkout lacks the base $BASE_COMMIT. Give actions/checkout fetch-depth: 0."
              exit 2
            fi
            ;;
          *) flags+=("--against=$INPUT_AGAINST") ;;
        esac
        untrusted="${INPUT_UNTRUSTED:-auto}"
        [ "$untrusted" != auto ] || untrusted=$([ "$FROM_A_FORK" = true ] && echo true || echo false)
        flags+=("--untrusted=$untrusted")
        if [ "${INPUT_FETCH:-}" = true ]; then
          export KUBELORE_CACHE_DIR="${KUBELORE_CACHE_DIR:-$RUNNER_TEMP/kubelore-downloads}"
          flags+=(--fetch-remote)
          if [ "$untrusted" = false ]; then
            # The key names the contents, so that a cache is saved only when they have changed. A stranger's run saves none.
            trap 'echo "key=$(cd "$KUBELORE_CACHE_DIR" 2>/dev/null && find . -type f | LC_ALL=C sort | cksum | tr " " -)" >>"${GITHUB_OUTPUT:-/dev/null}"' EXIT
          elif git cat-file -e "$BASE_COMMIT^{tree}" 2>/dev/null || git fetch --quiet --depth=1 origin "$BASE_COMMIT" 2>/dev/null; then
            base=$(mktemp -d "$RUNNER_TEMP/kubelore-base.XXXXXX")
            git archive "$BASE_COMMIT" | tar -xf - -C "$base"
            while read -r host; do flags+=("--allow-host=$host"); done < <(
              cd "$base" && "$kubelore" fetch --allow-empty --output=json | sed -nE 's|^ *"address": "[a-z]+://([^/"]+).*|\1|p' | sort -u
            )
          fi
        fi
        command=("$kubelore" check "${args[@]}" "${flags[@]}")
        if [ "${INPUT_DIFF:-}" = true ] && [[ " ${flags[*]}" == *" --against="* ]]; then
          # What fails to render is named in the summary, and fails the check below.
          "$kubelore" render "${flags[@]}" --output=markdown -- "${paths[@]}" >>"$GITHUB_STEP_SUMMARY" || true
        fi
        if [ -n "$INPUT_SARIF_FILE" ]; then
          rm -f -- "$INPUT_SARIF_FILE" # A pull request may have put a link there.
          "${command[@]}" --output=sarif -- "${paths[@]}" >"$INPUT_SARIF_FILE" || [ $? -eq 1 ] # Findings fail the next run.
        fi
        # Past the ten findings that GitHub annotates, this also writes the job summary.
        "${command[@]}" --output=github -- "${paths[@]}"

    - name: Keep the downloads
      if: always() && steps.check.outputs.key
      uses: actions/cache/save@v4
      with:
        key: kubelore-downloads-${{ github.job }}-${{ steps.check.outputs.key }}
        path: ${{ runner.temp }}/kubelore-downloads
