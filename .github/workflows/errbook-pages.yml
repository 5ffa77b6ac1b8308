# Publishes the error reference from the default branch, and checks it on pull requests.
# Turn Pages on first: Settings > Pages > Source: GitHub Actions.
name: Error reference

on:
  push:
    branches: ["main", "master"]
  pull_request:
  workflow_dispatch:

env:
  # The git repository from which errbook is installed.
  ERRBOOK_GIT_URL: ${{ github.server_url }}/${{ github.repository }}
  # A full commit id holds errbook at that version. Empty: the newest commit.
  ERRBOOK_COMMIT: ""

permissions: {}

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
        working-directory: "."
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
      - name: Find errbook's commit
        id: errbook
        shell: bash
        run: |
          if [ -z "$ERRBOOK_GIT_URL" ]; then
            echo "::error::Set ERRBOOK_GIT_URL in this workflow to the URL of errbook's git repository."
            exit 1
          fi
          commit=${ERRBOOK_COMMIT:-$(git ls-remote --exit-code "$ERRBOOK_GIT_URL" HEAD | awk '$2 == "HEAD" { print $1 }')}
          echo "commit=$commit" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v6
        id: errbook-cache
        with:
          path: ~/.cargo/bin/errbook
          key: errbook-${{ runner.os }}-${{ runner.arch }}-${{ steps.errbook.outputs.commit }}
      - name: Install errbook
        if: steps.errbook-cache.outputs.cache-hit != 'true'
        env:
          COMMIT: ${{ steps.errbook.outputs.commit }}
        # Outside the checkout, where a rust-toolchain file could ask for an older Rust.
        run: |
          cd "$RUNNER_TEMP"
          cargo install --git "$ERRBOOK_GIT_URL" --rev "$COMMIT" --locked --no-default-features errbook
      - name: Check the records
        if: github.event_name == 'pull_request'
        run: errbook check --format github
      - name: Check that every link is pinned
        if: github.event_name == 'pull_request'
        run: errbook pin --check
      - name: Build the site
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
