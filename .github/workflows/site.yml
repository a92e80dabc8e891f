name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          check-latest: true
      # A release's text never changes, so only the new releases are downloaded.
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/kubelore
          key: text-${{ hashFiles('internal/schema/operators/data/*', 'internal/schema/catalog/data/releases.tsv') }}
          restore-keys: text-
      - uses: actions/configure-pages@v5
        id: pages
      - run: go run ./cmd/kubelore site --operators --fetch-remote --base-url "$BASE_URL" --out "$RUNNER_TEMP/site"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          KUBELORE_CACHE_DIR: ${{ runner.temp }}/kubelore
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deployment
