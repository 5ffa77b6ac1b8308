name: Set up errbook
description: Puts errbook on the PATH. Downloads the release for the runner, and compiles only where there is none.

inputs:
  releases-url:
    description: The address below which `v<version>/<file>` are the files of a release. By default that of this action's repository.
    default: ""

runs:
  using: composite
  steps:
    - name: Download errbook
      id: download
      shell: bash
      env:
        RELEASES_URL: ${{ inputs.releases-url }}
        # Inside a composite action, this is only right in `env`.
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/action/download.sh"
    - uses: actions/cache/restore@v6
      id: cache
      if: steps.download.outputs.found != 'true'
      with:
        path: ${{ runner.temp }}/errbook/bin
        key: errbook-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.source }}
    - name: Compile errbook
      if: steps.download.outputs.found != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # Outside the checkout, where a rust-toolchain file could ask for an older Rust.
      run: |
        cd "$RUNNER_TEMP"
        cargo install --path "$GITHUB_ACTION_PATH" --locked --root errbook --target-dir errbook-build
    # Anyone can start a workflow by opening an issue, so such a run does not write to the cache.
    - uses: actions/cache/save@v6
      if: steps.download.outputs.found != 'true' && steps.cache.outputs.cache-hit != 'true' && github.event_name != 'issues'
      with:
        path: ${{ runner.temp }}/errbook/bin
        key: errbook-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.source }}
