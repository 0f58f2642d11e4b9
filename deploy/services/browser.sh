#!/usr/bin/env bash
# The desk's tests drive a real Chromium: install Debian's if none is on PATH.
set -euo pipefail

command -v chromium >/dev/null && exit
if command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
  echo "Installing Chromium"
  { apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium; } >/dev/null || true
fi
command -v chromium >/dev/null ||
  { echo "Chromium is needed and could not be installed. Put chromium on PATH (Debian: apt-get install chromium)." >&2; exit 1; }
