#!/usr/bin/env bash
# Check that the base install resolves for each system with nothing to compile. It needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."

# Published only as source, but pure Python.
pure=(--no-binary jieba)

resolve() {
  for python in 3.11 3.13; do
    uv pip compile pyproject.toml --quiet --python-version $python --only-binary :all: \
      "${pure[@]}" --python-platform "$@" >/dev/null
  done
  echo "$1: nothing to compile${2:+ but $3}"
}

resolve x86_64-pc-windows-msvc
resolve aarch64-apple-darwin
resolve aarch64-manylinux_2_28 --no-binary eflomal
resolve x86_64-manylinux_2_28 --no-binary eflomal
