#!/usr/bin/env bash
# smoke-test.sh VERSION COMMAND…: an installed flowvet has that version, accepts a workflow and refuses a broken one.
set -euo pipefail

version=$1
shift

fail() {
  echo "$1" >&2
  exit 1
}

said=$("$@" --version | tr -d '\r')
[ "$said" = "flowvet $version" ] || fail "Expected flowvet $version, but it says: $said"

"$@" check "$(dirname "$0")/../examples/triage.yaml" || fail "It did not accept examples/triage.yaml."

status=0
echo '{ name: poem, nodes: [{ id: draft, instructions: "On {topic}" }' | "$@" check - || status=$?
[ "$status" = 1 ] || fail "Expected the status 1 for a broken workflow, but it was $status."
