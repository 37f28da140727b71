#!/usr/bin/env bash
# Trunk runs this after each build of the page. It adds the rest of the product to Trunk's staging folder:
# skirmish.js, game.js, the art and the translations. A release is also split into chunks and sealed for offline use.
set -euo pipefail
# shellcheck source=scripts/lib/tools.sh
source "$(dirname "$0")/tools.sh"
# shellcheck source=scripts/lib/art.sh
source scripts/lib/art.sh

site=$TRUNK_STAGING_DIR
target=${CARGO_TARGET_DIR:-target}
compiled=$target/wasm32-unknown-unknown
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

is_release() { [ "$TRUNK_PROFILE" = release ]; }

# optimise FROM TO FLAG...: wasm-opt is slow, so its results are kept by their input.
optimise() {
  is_release || { cp "$1" "$2" && return; }
  local kept
  kept=$target/wasm-opt/$({ cat "$1" && echo "${*:3}" && wasm-opt --version; } | cksum | tr ' ' -)
  if [ ! -f "$kept" ]; then
    mkdir -p "$target/wasm-opt"
    # The splitter writes names of labels, which wasm-opt warns about and drops with all the other names.
    wasm-opt --enable-{bulk-memory,nontrapping-float-to-int,reference-types,multivalue} "$1" --output "$kept.$$" \
      "${@:3}" 2>&1 | sed '/^warning: unknown name subsection/d' >&2
    # Another build that runs at the same time sees either the whole file or none.
    mv "$kept.$$" "$kept"
  fi
  cp "$kept" "$2"
}

# bundle ENTRY NAME FLAG...: each module must stand alone, so the scripts that it imports go into it.
bundle() {
  esbuild --bundle --minify --format=esm --log-level=warning --log-override:duplicate-object-key=silent \
    "$1" --outfile="$site/$2" "${@:3}"
}

# bind CRATE PROFILE FLAG...: compiles a crate, in that profile if this is a release, and runs wasm-bindgen on it.
bind() {
  local profile=dev folder=debug
  if is_release; then profile=$2 folder=$2; fi
  cargo build --package "$1" --profile "$profile" --target wasm32-unknown-unknown --offline
  wasm-bindgen --target web "${@:3}" "$compiled/$folder/${1//-/_}.wasm"
}

# Trunk cannot split a module, which must happen before wasm-bindgen. So its app.js and app_bg.wasm are replaced.
split_page() {
  rm -rf "$site/snippets"
  # Without a configuration of its own, esbuild would look for one around the site, and so depend on where that lies.
  esbuild --minify --tsconfig-raw='{}' --log-level=warning --allow-overwrite --outdir="$site" "$site"/*.js \
    --log-override:duplicate-object-key=silent
  node scripts/page/split.mjs "$compiled/release/app.wasm" "$site"
  # The lowest kilobyte of the memory is the far end of the stack. Less inlining leaves more code alike, for gzip.
  for part in "$site"/*.wasm; do
    optimise "$part" "$part" -Oz --converge --low-memory-unused --one-caller-inline-max-function-size 30
  done
}

build_functions() {
  local parts=$scratch/functions
  bind skirmish-js-calculator fast --out-name skirmish --out-dir "$parts"
  optimise "$parts/skirmish_bg.wasm" "$site/skirmish_bg.wasm" -O3
  printf '%s\n' styles/*.css | grep -vx styles/page.css | LC_ALL=C sort | xargs cat >"$parts/styles.css"
  bundle crates/js-calculator/entry.js skirmish.js --alias:generated="$parts" --loader:.css=text --external:./app.js
  cat web/{results,api,platform}.d.ts "$parts/skirmish.d.ts" | grep -v '^import type ' >"$site/skirmish.d.ts"
}

# The module for saved games and add-ons. The type checker reads its bindings too.
build_game() {
  local parts=target/game-bindings
  bind skirmish-js-game game --out-name game --omit-default-module-path --out-dir "$parts"
  optimise "$parts/game_bg.wasm" "$site/game_bg.wasm" -O2
  bundle web/game/index.js game.js
  for name in services worker examine-worker; do bundle "web/game/$name.js" "game-$name.js" --external:./game.js; done
  cat web/game/{results,game}.d.ts | grep -v '^import type ' >"$site/game.d.ts"
}

add_art() {
  local data
  data=$(find_art) || echo "Building without the game's art, so units wear emblems. See docs/art.md." >&2
  node scripts/art.mjs "$site" "$data"
  bundle web/art/index.js art.js
}

[ -z "${SKIRMISH_SPLIT:-}" ] || split_page
build_functions
build_game
add_art
node scripts/messages/compile.mjs "$site"
if is_release; then node scripts/seal.mjs "$site"; fi
