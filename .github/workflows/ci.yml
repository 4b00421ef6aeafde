name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - uses: actions/cache@v4
        with:
          path: ~/.cache/crease
          key: toolchain-${{ hashFiles('scripts/*.ts', 'cmake/*') }}
      - name: Choose the runner's tools
        run: |
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
          echo "CREASE_CHROMIUM=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: bash .ci/run
      - name: Build the site
        run: |
          echo "repository: https://github.com/$GITHUB_REPOSITORY/tree/main/web/lessons" >> web/lessons/site.yml
          node dist/cli.js build web/lessons --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
