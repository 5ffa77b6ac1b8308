# Publishes the error reference from the default branch, and checks it on pull requests.
# Turn Pages on first: Settings > Pages > Source: GitHub Actions.
name: Error reference

on:
  push:
    branches: [<{ setup.branches|join(", ") }>]
  pull_request:
  workflow_dispatch:

{% if setup.action.is_none() %}{% include "init/source.yml" %}

{% endif %}permissions: {}

# Only one branch deploys, so this is one deploy at a time, and pull requests do not wait for it.
concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: false

jobs:
  build:
    if: github.event_name == 'pull_request' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    defaults:
      run:
        working-directory: <{ setup.folder }>
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # A catalogue's pages link to the last commit that changed it, which only the history tells.
          fetch-depth: 0
          filter: blob:none
      - uses: actions/configure-pages@v6
        id: pages
        if: github.event_name != 'pull_request'
{% let cache_action = "actions/cache@v6" %}{% let scans = false %}{% include "init/install.yml" %}
      - name: Check the records
        if: github.event_name == 'pull_request'
        run: errbook check --format github
{% if !is_updated %}      - name: Check that every link is pinned
        if: github.event_name == 'pull_request'
        run: errbook pin --check
{% endif %}      - name: Build the site
        if: github.event_name != 'pull_request'
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}/
        run: errbook build --base-url "$BASE_URL" --output-dir "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: ${{ runner.temp }}/site
          include-hidden-files: true

  deploy:
    if: github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
