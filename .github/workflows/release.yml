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
          # A binary asks for the glibc that it was linked with, so Linux builds in Ubuntu 22.04, which has 2.35.
          - { runner: ubuntu-24.04, container: "buildpack-deps:jammy", target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, container: "buildpack-deps:jammy", target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/dist/errbook${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install what a runner has and the container lacks
        if: matrix.container
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes pipx python3-venv
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup update stable && rustup default stable
      - name: Build the binary and the wheel
        run: pipx run maturin build --target "$TARGET" --out files
      - name: Check that the tag is the binary's version
        run: test "$("$BINARY" --version)" = "errbook ${GITHUB_REF_NAME#v}"
      - name: Check that the binary needs no glibc after 2.35
        if: matrix.container
        run: |
          needed=$(objdump -T "$BINARY" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1)
          dpkg --compare-versions "$needed" le 2.35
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
