#!/usr/bin/env bash
# Install what the tests need, and run them. Python packages go into .venv. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! { command -v chromium && command -v firefox-esr; } >/dev/null && command -v apt-get >/dev/null; then
  [ "$(id -u)" = 0 ] && as_root=env || as_root=sudo
  $as_root apt-get update -qq
  $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    chromium firefox-esr fonts-dejavu-core
fi
python3 -m venv .venv
source .venv/bin/activate
pip install --quiet --no-compile -e ".[test,lint]"
# The workers fill the cores already, so threads of BLAS would only wait on each other.
OMP_NUM_THREADS=1 pytest -n auto --maxprocesses 4 "$@"
