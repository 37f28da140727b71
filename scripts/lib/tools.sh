# shellcheck shell=bash
# Finds each tool, or installs it into .tools/. Source this, then call the `need_*` that you need.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
TOOLS="$PWD/.tools"
export PATH="$TOOLS/bin:$TOOLS/rust/bin:$TOOLS/node_modules/.bin:$PWD/node_modules/.bin:$PATH"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# from_conda FOLDER PACKAGE...
from_conda() {
  local folder=$1
  shift
  has micromamba || return 1
  echo "Installing $* into .tools/$folder" >&2
  micromamba create --quiet --yes --prefix "$TOOLS/$folder" --override-channels --channel conda-forge "$@" >&2
}

# program_from_conda PROGRAM PACKAGE
program_from_conda() {
  from_conda "$1" "$2" && mkdir -p "$TOOLS/bin" && ln -sf "../$1/bin/$1" "$TOOLS/bin/$1"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi
}

from_apt() {
  has apt-get || return 1
  echo "Installing $* with apt" >&2
  as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

need_rust() {
  has_wasm_target && return
  has rustup && RUSTUP_MAX_RETRIES=0 rustup target add wasm32-unknown-unknown 2>/dev/null && return
  from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 ||
    fail "no wasm target. Run 'rustup target add wasm32-unknown-unknown', or install micromamba."
  hash -r
}

need_trunk() {
  has trunk || program_from_conda trunk trunk=0.21.14 ||
    cargo install trunk --version 0.21.14 --locked --debug --root "$TOOLS"
}

# The CLI must be the very version of the crate.
need_wasm_bindgen() {
  local version
  version=$(awk -F'"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  cargo install wasm-bindgen-cli --version "$version" --force --debug --no-default-features \
    --bin wasm-bindgen --root "$TOOLS"
  hash -r
}

# Older releases write modules that fail at start.
need_wasm_opt() {
  local version
  version=$(wasm-opt --version 2>/dev/null | awk '{ print $3 }' || true)
  [ "${version:-0}" -ge 121 ] && return
  program_from_conda wasm-opt binaryen=121 || npm install --prefix "$TOOLS" binaryen@121
  hash -r
}

need_wasm_split() {
  has wasm-split-cli && return
  cargo install wasm_split_cli_support --version 0.2.4 --locked --debug --features build-binary --root "$TOOLS"
  hash -r
}

need_npm_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci
}

# run_trunk COMMAND [--dev] FLAG...: has Trunk build the release, or with --dev a quick debug build in one piece.
run_trunk() {
  need_rust
  need_trunk
  need_wasm_bindgen
  need_npm_packages
  # Trunk runs offline, so that it downloads no tools of its own.
  cargo fetch --quiet
  [ "${2:-}" != --dev ] || exec trunk "$1" --offline "${@:3}"

  need_wasm_opt
  need_wasm_split
  # This keeps the builder's folders out of the wasm's panic messages.
  for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/; do
    RUSTFLAGS="${RUSTFLAGS:-} --remap-path-prefix=$registry="
  done
  export RUSTFLAGS SKIRMISH_SPLIT=1
  exec trunk "$1" --offline --release --features chunks "${@:2}"
}

# Sets CHROMIUM to a browser's path, or leaves it empty for Playwright's own download.
need_chromium() {
  [ -n "${CHROMIUM:-}" ] && return
  CHROMIUM=$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)
  if [ -z "$CHROMIUM" ] && [ "$(id -u)" = 0 ] && from_apt chromium; then
    CHROMIUM=$(command -v chromium)
  fi
  export CHROMIUM
  if [ -z "$CHROMIUM" ]; then
    export PLAYWRIGHT_BROWSERS_PATH="$TOOLS/browsers"
    playwright install chromium
  fi
}

# Prints the program of an installed Wesnoth, which WESNOTH may name.
find_game() {
  local PATH=$PATH:/usr/games
  command -v "${WESNOTH:-wesnoth-1.18}" || command -v "${WESNOTH:-wesnoth}"
}

need_linters() {
  need_rust
  need_npm_packages
  cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
  cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
  has shellcheck || program_from_conda shellcheck shellcheck || from_apt shellcheck
  has shfmt || program_from_conda shfmt go-shfmt || from_apt shfmt
}
