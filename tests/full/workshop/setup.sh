#!/usr/bin/env bash
# Sourced by the checks that need a scratch folder, `$work`, and the workshop built in it.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# build_workshop FOLDER [OPTION...]. The narrow door makes the verdict no, which is status 1.
build_workshop() {
  local status=0
  cp tests/full/workshop/{layout.yaml,crew.goap,machine.obj} "$work"
  "$SCAN2SCENE" build "$work/layout.yaml" --cache "$work/cache" --quiet -o "$@" > /dev/null || status=$?
  [ "$status" -eq 1 ]
}

# Leaves the scripts of tests/full/web in $work, with the packages that they import.
install_web_checks() {
  local packages=$PWD/build/web-tests
  mkdir -p "$packages"
  if ! cmp -s tests/full/web/package.json "$packages/installed.json"; then
    cp tests/full/web/package.json "$packages"
    (cd "$packages" && npm install --prefer-offline --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel=error)
    cp tests/full/web/package.json "$packages/installed.json"
  fi
  cp tests/full/web/*.mjs "$work"
  ln -s "$packages/node_modules" "$work"
}
