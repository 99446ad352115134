#!/usr/bin/env bash
# Packs the npm package, installs it in an empty project, and checks and tests it there:
# scripts/check/npm.sh OUTFLANK SITE_FOLDER
#
# It needs Chromium, and the tools that `npm --prefix web ci` installs.
set -euo pipefail
usage="usage: scripts/check/npm.sh OUTFLANK SITE_FOLDER"
OUTFLANK=$(realpath "${1:?$usage}")
site=$(realpath "${2:?$usage}")
cd "$(dirname "$0")/../../bindings/js"
package=$PWD
PROJECT=$(mktemp -d)
trap 'rm -rf "$PROJECT"' EXIT
export OUTFLANK PROJECT PATH=$package/../../web/node_modules/.bin:$PATH

biome ci --error-on-warnings
tsc
./pack.sh "$site" "$PROJECT"

cd "$PROJECT"
echo '{ "type": "module" }' >package.json
npm install --offline --no-audit --no-fund ./outflank-*.tgz
# Each example of the manual must be valid TypeScript too. The first is also run.
awk '/^```/ { is_code = $0 == "```js"; count += is_code; next }
    is_code { print >("example" count ".ts") }' node_modules/outflank/README.md
cp example1.ts example.js
tsc --noEmit --strict --target es2022 --module nodenext example*.ts
node --test --test-reporter=spec "$package/checks/package.test.js"
