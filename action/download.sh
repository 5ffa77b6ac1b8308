#!/usr/bin/env bash
# The first step of action.yml. Downloads the release whose version is in this checkout's Cargo.toml, and checks it
# against the release's SHA256SUMS. Its output `found` is false where that release has no file for the runner.
set -euo pipefail

version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml" | head -n 1)
release=${RELEASES_URL:-$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download}/v$version
case $RUNNER_OS-$RUNNER_ARCH in
  Linux-X64) archive=errbook-x86_64-unknown-linux-gnu.tar.gz ;;
  Linux-ARM64) archive=errbook-aarch64-unknown-linux-gnu.tar.gz ;;
  macOS-X64) archive=errbook-x86_64-apple-darwin.tar.gz ;;
  macOS-ARM64) archive=errbook-aarch64-apple-darwin.tar.gz ;;
  Windows-X64) archive=errbook-x86_64-pc-windows-msvc.tar.gz ;;
  *) archive= ;;
esac

sha256() {
  if command -v sha256sum > /dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# Fails if the release has no such file. Any other fault ends the step, so that an outage is not taken for that.
download() {
  local status
  status=$(curl --silent --show-error --location --retry 3 --output "$1" --write-out '%{http_code}' "$release/$1") || exit
  case $status in
    200) ;;
    404) return 1 ;;
    *) echo "::error::$release/$1 answered with status $status." && exit 1 ;;
  esac
}

mkdir -p "$RUNNER_TEMP/errbook/bin"
cd "$RUNNER_TEMP/errbook"
echo "$RUNNER_TEMP/errbook/bin" >> "$GITHUB_PATH"

if [ -z "$archive" ] || ! download "$archive"; then
  echo "Release v$version has no file for $RUNNER_OS on $RUNNER_ARCH, so errbook is compiled."
  source=$(cd "$GITHUB_ACTION_PATH" && find Cargo.lock Cargo.toml src static templates -type f -print0 | sort -z | xargs -0 cat | sha256)
  printf 'found=false\nsource=%s\n' "$source" >> "$GITHUB_OUTPUT"
  exit 0
fi

if ! download SHA256SUMS || ! grep --quiet --fixed-strings --line-regexp "$(sha256 < "$archive")  $archive" SHA256SUMS; then
  echo "::error::$archive does not match the checksum in $release/SHA256SUMS."
  exit 1
fi
tar -xzf "$archive" --strip-components 1 -C bin
echo "found=true" >> "$GITHUB_OUTPUT"
