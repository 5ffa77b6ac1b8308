# Answers a new issue with the page of the error that it quotes, where that error is explained and no other fits as well.
# Anyone can write an issue, so its text is only ever read from the event's file, as data.
name: Error triage

on:
  issues:
    types: [opened]

{% if setup.action.is_none() %}{% include "init/source.yml" %}

{% endif %}permissions: {}

concurrency:
  group: errbook-triage-${{ github.event.issue.number }}

jobs:
  triage:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
      issues: write
    defaults:
      run:
        shell: bash
        working-directory: <{ setup.folder }>
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/configure-pages@v6
        id: pages
{% let cache_action = "actions/cache/restore@v6" %}{% let scans = false %}{% include "init/install.yml" %}
      - name: Build the site
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}/{% if let Some(folder) = site_folder %}<{ folder }>/{% endif %}
        run: errbook build --keep-going --base-url "$BASE_URL" --output-dir "$RUNNER_TEMP/site"
      - name: Look up the issue's text
        id: lookup
        run: |
          jq --raw-output '.issue | .title, .body // ""' "$GITHUB_EVENT_PATH" > "$RUNNER_TEMP/issue.txt"
          status=0
          errbook lookup --site "$RUNNER_TEMP/site" --issue --explained --format markdown \
            < "$RUNNER_TEMP/issue.txt" > "$RUNNER_TEMP/comment.md" || status=$?
          case $status in
            0) echo "matched=true" >> "$GITHUB_OUTPUT" ;;
            1) echo "No explained error is a sure match." ;;
            *) exit "$status" ;;
          esac
      - name: Comment once
        if: steps.lookup.outputs.matched == 'true'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          ISSUE: ${{ github.event.issue.number }}
          MARK: <!-- errbook triage -->
        run: |
          comments=$(gh issue view "$ISSUE" --json comments --jq '.comments[].body')
          if [[ $comments != *"$MARK"* ]]; then
            printf '\n%s\n' "$MARK" >> "$RUNNER_TEMP/comment.md"
            gh issue comment "$ISSUE" --body-file "$RUNNER_TEMP/comment.md"
          fi
