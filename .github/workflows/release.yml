# Makes a GitHub release of a tag such as v0.2.0: an archive and a wheel for each system, and their checksums.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, so that the binary asks for the oldest glibc.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/dist/errbook${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable && rustup default stable
      - name: Build the binary and the wheel
        run: pipx run maturin build --target "$TARGET" --out files
      - name: Check that the tag is the binary's version
        run: test "$("$BINARY" --version)" = "errbook ${GITHUB_REF_NAME#v}"
      - run: .ci/package "$BINARY" "$TARGET" files
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: files

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum errbook-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes errbook-* SHA256SUMS
