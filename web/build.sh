#!/usr/bin/env bash
# Builds the study board as a static site: web/build.sh [FOLDER]
#
# It needs Node, and Rust with the WebAssembly target: rustup target add wasm32-unknown-unknown
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
site=${1:-$target/site}

print_module() {
    RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128" cargo build --locked "$@" \
        --manifest-path "$root/web/wasm/Cargo.toml" --profile web --target wasm32-unknown-unknown
    cat "$target/wasm32-unknown-unknown/web/outflank_wasm.wasm"
}

sources=$(mktemp -d)
draft=$(mktemp -d)
trap 'rm -rf "$sources" "$draft"' EXIT
cp -R "$root"/web/page/* "$root"/web/site/* "$sources"
find "$sources" -type f ! -name '*.js' ! -name '*.css' -exec cp {} "$draft" ';'

# The board should be ready after 500 KB, from a host that compresses nothing. The page loads
# main.js and worker.js. The other scripts keep their names because web/checks imports them.
esbuild=$root/web/node_modules/.bin/esbuild
[[ -x $esbuild ]] || npm --prefix "$root/web" ci --no-audit --no-fund
(cd "$sources" && "$esbuild" {main,worker,engine,module,worker-client}.js ./*.css --outdir="$draft" \
    --bundle --splitting --minify --format=esm --charset=utf8 --log-level=warning)

# Only the site can be installed as an app: the page of `outflank ui` is useless without its server.
sed -e 's/data-engine="server"/data-engine="worker"/' \
    -e 's|<title>|<link rel="manifest" href="manifest.json" /><link rel="apple-touch-icon" href="app-192.png" />&|' \
    "$root/web/page/index.html" >"$draft/index.html"

# The page unpacks these itself, because a plain file host compresses nothing. They are not named
# .gz, since some hosts would then have the browser unpack them first.
# The starter runs only until the rest has arrived, so its size matters more than its speed.
print_module --config 'profile.web.opt-level="z"' | gzip -9n >"$draft/starter.bin"
print_module --features full | gzip -9n >"$draft/engine.bin"
gzip -9n <"$root/engine/outflank.weights" >"$draft/weights.bin"
gzip -9n <"$root/book/outflank.book" >"$draft/book.bin"
gzip -9n <"$root/player/outflank.people" >"$draft/people.bin"

# A change to any file changes offline.js, which is how a browser learns of a new version.
names=$(cd "$draft" && find . -type f | sort)
version=$(cd "$draft" && xargs cat <<<"$names" | cksum | cut -d ' ' -f 1)
files=$(xargs printf '"%s", ' <<<"$names")
sed -e "s/^const VERSION = .*/const VERSION = \"$version\";/" \
    -e "s|^const FILES = .*|const FILES = [$files\"./\"];|" \
    "$root/web/site/offline.js" >"$draft/offline.js"

mkdir -p "$site"
cp -R "$draft"/* "$site"
echo "The site is in $site."
