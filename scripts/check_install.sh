#!/usr/bin/env bash
# Build the wheel, install it in a clean environment, and query the sample from another folder.
set -euo pipefail
python=${1:-python3}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" -m build --outdir "$scratch/dist" >/dev/null
"$python" -m venv "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet "$scratch"/dist/*.whl

cd "$scratch"
unset XGRASP_MODEL
XGRASP_CACHE="$scratch/cache" venv/bin/xgrasp translate-query 扮演角色 | tee answer
grep -q "play a role" answer
