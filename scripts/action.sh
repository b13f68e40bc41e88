#!/usr/bin/env bash
# The checks of action.yml. Each one runs even if an earlier one failed, so that the summary is whole.
set -uo pipefail

program=$GITHUB_ACTION_PATH/dist/js/whyask.js
status=0
common=("--cwd=$DIRECTORY" ${MANAGED:+"--managed=$MANAGED"})

# The runner obeys lines such as ::error:: in a step's output, and a message may quote the pull request's files.
as_plain_text() {
  local marker
  marker=$(node --print 'crypto.randomUUID()')
  printf '::stop-commands::%s\n%s\n::%s::\n' "$marker" "$1" "$marker"
}

check() {
  local messages code
  { messages=$(node "$program" "$@" "${common[@]}" --format github 2>&1 >&3); } 3>&1
  code=$?
  [ -z "$messages" ] || as_plain_text "$messages"
  [ "$code" -le 1 ] || echo "::error::whyask $1 could not run. The log says why."
  [ "$code" -eq 0 ] || status=1
}

# The first push of a branch has only zeros for the commit before it.
if [[ $BASE =~ ^0*$ ]]; then
  echo "::notice::There is no base to compare with, so what got looser was not checked."
else
  if ! git -C "$DIRECTORY" rev-parse --verify --quiet --end-of-options "$BASE^{commit}" >/dev/null; then
    depth=$([ "$(git -C "$DIRECTORY" rev-parse --is-shallow-repository)" != true ] || echo --depth=1)
    git -C "$DIRECTORY" fetch --quiet --no-tags --no-recurse-submodules ${depth:+"$depth"} --end-of-options origin "$BASE" &&
      BASE=FETCH_HEAD
  fi
  proof=$([ "$REQUIRE_PROOF" != true ] || echo --require-proof)
  check diff "--base=$BASE" ${proof:+"$proof"}
fi

check lint --shared ${BASELINE:+"--baseline=$BASELINE"}
check test --shared --if-any

if [ -n "$VERIFY" ]; then
  read -ra releases <<<"$VERIFY"
  check verify --shared "${releases[@]/#/--release=}"
fi

exit "$status"
