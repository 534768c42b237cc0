#!/usr/bin/env bash
# Tries the built package in the real clients, against a scripted model. Linux only.
# Usage: run.sh [test files]. Set CLIENT_LAB to a folder to keep the installed clients between runs.
set -euo pipefail

clients=(@openai/codex@0.177.3 @anthropic-ai/claude-code@2.1.358 @google/gemini-cli@0.72.0
  @github/copilot@1.0.102 opencode-ai@1.19.5)
here=$(cd "$(dirname "$0")" && pwd)
lab=${CLIENT_LAB:-$(mktemp -d)}
[ -n "${CLIENT_LAB:-}" ] || trap 'rm -rf "$lab"' EXIT
mkdir -p "$lab/bin"
lab=$(cd "$lab" && pwd -P)

install() { npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$lab/$1" "${@:2}"; }

(cd "$here/../.." && npm run --silent build)
install clients "${clients[@]}"
rm -rf "$lab/package"
install package "$lab/$(npm pack --silent --ignore-scripts --pack-destination "$lab" "$here/../.." | tail -1)"

modules=$lab/clients/node_modules
ln -sf "$(node -p process.execPath)" "$modules/.bin/codex" "$modules/.bin/gemini" "$lab/bin"
system=linux-$(node -p process.arch)
ln -sf "$modules/@anthropic-ai/claude-code-$system/claude" "$modules/@github/copilot-$system/copilot" \
  "$modules/opencode-$system/bin/opencode" "$lab/bin"

[ $# -gt 0 ] || set -- "$here"/*.test.mjs
bash "$here/isolate.sh" "$lab" node --test --test-concurrency=1 --test-reporter=spec "$@"
