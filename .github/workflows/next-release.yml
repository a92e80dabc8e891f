name: Propose the next Kubernetes release

on:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

jobs:
  propose:
    runs-on: ubuntu-latest
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          check-latest: true
      - name: Add the release, if it is out and not yet proposed
        run: |
          release=$(go run ./internal/dev/catalog next)
          branch="catalog-$release"
          if git ls-remote --exit-code --heads origin "$branch"; then
            exit 0
          fi
          status=$(curl --silent --show-error --location --retry 3 --write-out '%{http_code}' --output "$RUNNER_TEMP/swagger.json" \
            "https://raw.githubusercontent.com/kubernetes/kubernetes/v$release.0/api/openapi-spec/swagger.json")
          if [ "$status" = 404 ]; then
            echo "Kubernetes $release is not out yet."
            exit 0
          fi
          test "$status" = 200
          go run ./internal/dev/catalog add "$release" "$RUNNER_TEMP/swagger.json" >"$RUNNER_TEMP/review.md"
          git switch -c "$branch"
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -m "Add Kubernetes $release to the catalog" internal/schema/catalog/data
          git push origin "$branch"
          gh pr create --draft --title "Add Kubernetes $release to the catalog" --body-file "$RUNNER_TEMP/review.md"
