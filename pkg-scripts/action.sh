#!/usr/bin/env bash
# The GitHub Action: installs flowvet in a folder of its own and runs it. action.yml sets the FLOWVET_ variables.
# macOS has bash 3.2, so nothing newer is used.
set -euo pipefail

fail() {
  echo "::error title=flowvet::$1"
  exit 2
}

# Adds each line that is not blank to the command, without the spaces around it.
add_lines() {
  local line
  while read -r line; do
    if [ -n "$line" ]; then command+=("$line"); fi
  done <<<"${1//$'\r'/}"
}

install_release() {
  local version=${FLOWVET_VERSION#v}
  [[ $version =~ ^[0-9][0-9A-Za-z.+-]*$ ]] || fail "The version must be a release's number, such as 0.1.0."
  GH_TOKEN=$FLOWVET_TOKEN gh release download "v$version" --repo "$FLOWVET_REPOSITORY" --pattern '*.whl' --dir "$folder/wheels" ||
    fail "The wheels of release v$version could not be downloaded from $FLOWVET_REPOSITORY."
  # Without an index, pip cannot take someone else's package of the same name.
  pip_install --no-index --find-links "$folder/wheels" flowvet ||
    fail "Release v$version has no wheel for this runner. Leave out the version to build flowvet from source."
}

# In a subshell and another folder, so that the job's own choice of Rust is neither used nor changed.
install_source() (
  cd "$GITHUB_ACTION_PATH"
  needed=$(sed -n 's/^rust-version = "\([0-9.]*\)".*/\1/p' Cargo.toml)
  found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || found=0
  if ! printf '%s\n' "$needed" "$found" | sort --version-sort --check=quiet; then
    rustup toolchain install "$needed" --profile minimal --no-self-update ||
      fail "Building flowvet needs Rust $needed or later. Install it in an earlier step, or name a version."
    export RUSTUP_TOOLCHAIN=$needed
  fi
  pip_install . || fail "flowvet could not be built from source."
)

pip_install() {
  "$programs/python" -m pip install --quiet --disable-pip-version-check "$@"
}

# xargs splits at spaces and knows quotes, but expands nothing.
arguments=$(xargs printf '%s\n' <<<"$FLOWVET_ARGS") || fail "A quote in args is not closed."
command=(check --format github)
add_lines "$arguments"
command+=(--)
add_lines "${FLOWVET_PATHS:-.}"

folder=$(mktemp -d "$RUNNER_TEMP/flowvet.XXXXXX")
"$FLOWVET_PYTHON" -m venv "$folder/venv"
programs=$folder/venv/bin
if [ ! -d "$programs" ]; then programs=$folder/venv/Scripts; fi

if [ -n "$FLOWVET_VERSION" ]; then install_release; else install_source; fi
exec "$programs/flowvet" "${command[@]}"
