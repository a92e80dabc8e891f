name: Propose the operators' new releases

on:
  schedule:
    - cron: "43 5 * * 1"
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
      # An operator that has moved its CRDs fails alone. The others are still proposed, and the run fails at its end.
      - name: Add the releases that the catalog lacks
        id: generate
        continue-on-error: true
        run: go run ./internal/dev/operators -fetch "$RUNNER_TEMP/repositories" >"$RUNNER_TEMP/review.md"
      - name: Open or update the pull request
        run: |
          if git diff --quiet; then
            exit 0
          fi
          go test ./internal/schema/operators -update
          title="Add the operators' new releases to the catalog"
          git switch -c catalog-operators
          git add internal/schema/operators
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit -m "$title" internal/schema/operators docs/operators.md
          git push --force origin catalog-operators
          if [ -z "$(gh pr list --head catalog-operators --json number --jq '.[].number')" ]; then
            gh pr create --draft --title "$title" --body-file "$RUNNER_TEMP/review.md"
          else
            gh pr edit --body-file "$RUNNER_TEMP/review.md"
          fi
      - name: Fail if an operator could not be read
        if: steps.generate.outcome == 'failure'
        run: exit 1
