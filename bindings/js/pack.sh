#!/usr/bin/env bash
# Makes the npm package's tarball from a site that web/build.sh has built:
# bindings/js/pack.sh SITE_FOLDER OUTPUT_FOLDER
set -euo pipefail
usage="usage: bindings/js/pack.sh SITE_FOLDER OUTPUT_FOLDER"
site=$(realpath "${1:?$usage}")
mkdir -p "${2:?$usage}"
output=$(realpath "$2")
cd "$(dirname "$0")"

draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
cp ./*.js package.json ../../LICENSE-* "$draft"
cp "$site"/{engine,book,people,weights}.bin "$draft"
cp ../../web/site/{module,worker}.js ../../web/page/worker-client.js "$draft"
cp ../../docs/javascript.md "$draft/README.md"
# Without the empty export, TypeScript would export all the generated types too.
cat index.d.ts ../../web/types/messages.d.ts - <<<"export {};" >"$draft/index.d.ts"
cd "$draft"
npm pack --silent --pack-destination "$output"
