#!/usr/bin/env bash
# Run the demo, the service and a quick part of the tests on the newest Python. The argument is the wheel's full path.
set -euo pipefail
cd "$(dirname "$0")/.."
prefix=$(mktemp -d)/python
trap 'rm -rf "$(dirname "$prefix")"' EXIT

micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge python=3.14 pip
"$prefix/bin/python" -m pip install --quiet --no-compile "$1" hypothesis pytest
"$prefix/bin/python" -I .ci/check_install.py
"$prefix/bin/python" -m pytest -q -p no:cacheprovider \
  tests/test_{architecture,dependencies,options}.py tests/stats tests/store/test_folder.py tests/go/test_ontology.py
