#!/usr/bin/env bash
# Run Python for Windows under Wine, with this clone on its path:
#
#   scripts/wine.sh install [EXTRA...]     # needs micromamba and uv; see docs/install.md
#   scripts/wine.sh -m xgrasp translate-query 扮演角色
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
home=${XGRASP_WINE:-$root/.wine}
export WINEPREFIX=$home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Microsoft's C library in place of Wine's, and no debugger or installer that waits for a click.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d"
unset DISPLAY PYTHONDONTWRITEBYTECODE PYTHONPATH

install_python() {
  # Python 3.12 calls a function that Wine 8 lacks.
  micromamba create --yes --quiet --prefix "$home/python" --platform win-64 \
    --override-channels --channel conda-forge python=3.11
  rm "$home"/python/api-ms-*.dll
  # Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. This one forwards
  # its one function to an older one that does the same.
  printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
  x86_64-w64-mingw32-ld --shared --entry 0 -o "$home/python/bcryptprimitives.dll" "$home/random.def"
  wine winecfg -v win10
  wineserver --wait
  echo "Z:$root" >"$home/python/Lib/site-packages/xgrasp.pth"
}

if [[ ${1:-} == install ]]; then
  shift
  mkdir -p "$home"
  [[ -f $home/python/Lib/site-packages/xgrasp.pth ]] || install_python
  exec uv pip install --quiet --python-platform windows --python-version 3.11 \
    --target "$home/python/Lib/site-packages" --requirements "$root/pyproject.toml" \
    "${@/#/--extra=}" pytest
fi

export WINEPATH="Z:$home/python/Library/bin"
# Compiled code is kept apart from Linux's, which has the same file names.
export PYTHONPYCACHEPREFIX="Z:$home/bytecode" NUMBA_CACHE_DIR="${NUMBA_CACHE_DIR:-Z:$home/kernels}"
# Python cannot start under Wine with a file for stdin, stdout or stderr, so it is given pipes.
: | wine "$home/python/python.exe" "$@" 2>&1 | cat
