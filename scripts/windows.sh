#!/bin/sh
# Runs scripts/windows_commands.py with a Windows Python under Wine. `make windows` calls this.
# Everything but Wine itself is set up in .venv/windows. Needs micromamba and uv on PATH.
set -eu

home="$PWD/.venv/windows"
export WINEPREFIX="$home/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="

stop() { echo "$1" >&2 && exit 1; }

command -v micromamba >/dev/null || stop "Install micromamba, then run this again."
if ! command -v wine >/dev/null; then
    [ "$(id -u)" = 0 ] && as_root= || as_root="sudo -n"
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends --no-remove wine wine64 \
        || stop "Could not install Wine. Install it, then run this again."
fi

# Python 3.12 copies files by a call that Wine 8 lacks.
python="$home/python/python.exe"
[ -f "$python" ] || CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$home/python" \
    --platform win-64 --override-channels --channel conda-forge python=3.11

rm -rf "$home/wheel"
uv build --quiet --wheel --out-dir "$home/wheel"
uv pip install --quiet --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
    --target "$home/python/Lib/site-packages" --reinstall-package mkdocs-rebasely "$home"/wheel/*.whl

# Wine shows this folder on drive Z:, and has %TEMP% on C:.
work=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$work"' EXIT
[ -d "$WINEPREFIX" ] || wine wineboot --init
# Python under Wine can start only if its standard streams are pipes or a terminal.
true | { wine "$python" scripts/windows_commands.py "Z:$work" 2>&1 && touch "$work/passed"; } | cat
[ -f "$work/passed" ]
