# The README's test command on the three systems, and the check that the browser ranks as `lookup` does.
# .ci/run has the linters and the browser checks.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked
      - name: Compare the two rankings
        if: runner.os == 'Linux'
        run: node --test tests/search/parity.test.js
