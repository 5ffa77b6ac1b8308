# Brings the error reference up to date with the code, in one pull request.
# Allow that first: Settings > Actions > General > Allow GitHub Actions to create and approve pull requests.
name: Error reference update

on:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:

{% if setup.action.is_none() %}{% include "init/source.yml" %}

{% endif %}permissions: {}

concurrency:
  group: errbook-update

jobs:
  update:
    if: github.event_name == 'schedule' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: write # to push the branch
      pull-requests: write
      issues: read
    defaults:
      run:
        shell: bash
        working-directory: <{ setup.folder }>
    env:
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # Tags name the releases, and the files of earlier commits tell your edits from the code's changes.
          fetch-depth: 0
{% let cache_action = "actions/cache@v6" %}{% let scans = true %}{% include "init/install.yml" %}
      - name: Export the issues
        env:
          GH_TOKEN: ${{ github.token }}
        # Their titles go on the pages, so only those that anyone may read.
        run: |
          public=$(gh repo view "$GH_REPO" --json visibility,hasIssuesEnabled --jq '.visibility == "PUBLIC" and .hasIssuesEnabled')
          if [ "$public" = true ]; then
            gh issue list --state all --limit 1000 --json number,title,body,url,state,comments > "$RUNNER_TEMP/issues.json"
          fi
      - name: Update the records
        # Indented, the summary is plain text in the pull request.
        run: |
          issues=()
          if [ -f "$RUNNER_TEMP/issues.json" ]; then issues=(--issues "$RUNNER_TEMP/issues.json"); fi
          errbook update "${issues[@]}" | sed 's/^/    /' | tee "$RUNNER_TEMP/summary.md"
      - name: Open or refresh the pull request
        id: pull-request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: errbook-update
          BOT: 41898282+github-actions[bot]@users.noreply.github.com
        run: |
          open=$(gh pr list --head "$BRANCH" --state open --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if [ -n "$open" ] && git log --format='%ae%n%ce' "HEAD..origin/$BRANCH" | grep --invert-match --fixed-strings "$BOT" > /dev/null; then
            echo "::warning::Pull request $open has someone's own commits, so it stays as it is until it is merged or closed."
            exit
          fi
          git add --all :/
          if git diff --cached --quiet; then
            if [ -n "$open" ]; then gh pr close "$open" --comment "The reference is up to date."; fi
            echo "unchanged=true" >> "$GITHUB_OUTPUT"
            exit
          fi
          git -c user.name='github-actions[bot]' -c user.email="$BOT" commit --quiet --message "Update the error reference"
          gh auth setup-git
          git push --quiet --force origin "HEAD:refs/heads/$BRANCH"
          if [ -n "$open" ]; then
            gh pr edit "$open" --body-file "$RUNNER_TEMP/summary.md"
          else
            gh pr create --head "$BRANCH" --title "Update the error reference" --body-file "$RUNNER_TEMP/summary.md"
          fi
      - name: Fail if a message needs a person, and no pull request says so
        if: steps.pull-request.outputs.unchanged == 'true'
        run: errbook update --check
