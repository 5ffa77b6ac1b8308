#!/usr/bin/env bash
# Replays a library's last 13 weeks, with one `errbook update` for each, and prints what every update touched.
# Usage: benches/replay.sh ERRBOOK CHECKOUT OWNER/NAME
set -euo pipefail
errbook=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet --shared "$2" "$work/code"
last=$(git -C "$work/code" rev-parse HEAD)
end=$(git -C "$work/code" log -1 --format=%ct)

mkdir "$work/reference"
cd "$work/reference"
git init --quiet --initial-branch=main
for weeks in {13..0}; do
  commit=$(git -C ../code rev-list -1 --first-parent --before="@$((end - weeks * 7 * 86400))" "$last")
  git -C ../code checkout --quiet --detach "$commit"
  "$errbook" update ../code --repo "$3"
  git add --all
  "$errbook" update ../code --repo "$3" > /dev/null 2>&1
  echo "== ${commit:0:8}: $(git diff --cached --name-only | wc -l) files, and $(git status --porcelain | grep -c '^.[^ ]') on a second run"
  git -c user.name=Replay -c user.email=replay@example.org commit --quiet --allow-empty --message=Update
done
