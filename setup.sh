#!/usr/bin/env bash
# Sets up kmeans-tutor in .venv on Debian or Ubuntu. With --dev, also everything that the tests need.
set -euo pipefail
cd "$(dirname "$0")"

# Pango lays out the PDFs. Libertine is their typeface; the other fonts cover names in any script.
packages=(python3-venv libpango-1.0-0 libpangoft2-1.0-0 fonts-linuxlibertine fonts-dejavu-core fonts-noto-core fonts-noto-cjk)
target=(.)
if [ "${1:-}" = --dev ]; then
  packages+=(git poppler-utils libxml2-utils chromium chromium-headless-shell firefox-esr)
  # Only the tests open the LaTeX and Word files. The exam class is in texlive-latex-extra.
  packages+=(texlive-latex-extra lmodern libreoffice-writer libreoffice-math)
  target=(-e '.[dev]')
fi

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
is_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

python=python3
if command -v python3 >/dev/null && ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  python=python3.11
  packages+=(python3.11-venv)
fi

missing=()
for package in "${packages[@]}"; do is_installed "$package" || missing+=("$package"); done
if [ ${#missing[@]} -gt 0 ]; then
  as_root apt-get update -qq
  # This makes PDFs quicker, but older releases do not have it.
  if apt-cache show libharfbuzz-subset0 >/dev/null 2>&1; then missing+=(libharfbuzz-subset0); fi
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

[ -x .venv/bin/pip ] || "$python" -m venv .venv
# What an earlier install left in build/ would be installed again, though the source no longer has it.
rm -rf build
.venv/bin/pip install --quiet --disable-pip-version-check --constraint constraints.txt "${target[@]}"
