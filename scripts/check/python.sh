#!/usr/bin/env bash
# Installs the Python package in a virtual environment, and checks and tests it there.
#
#   scripts/check/python.sh OUTFLANK FOLDER
#
# The environment is kept in FOLDER. After a release build, the engine is not compiled again.
set -euo pipefail

outflank=$(realpath "${1:?usage: scripts/check/python.sh OUTFLANK FOLDER}")
folder=$(realpath -m "${2:?usage: scripts/check/python.sh OUTFLANK FOLDER}")
cd "$(dirname "$0")/../.."
root=$PWD
package=$root/bindings/python
export PATH=$folder/bin:$PATH PYTHONDONTWRITEBYTECODE=1 MYPY_CACHE_DIR=$folder/mypy

python3 -m venv "$folder"
pip install --quiet --disable-pip-version-check . 'mypy~=2.5' open_spiel pandas pytest 'ruff~=0.14.0'
ruff check --no-cache "$package"
ruff format --no-cache --check "$package"

# Away from the checkout, only the installed package can be imported.
cd "$folder"
mypy --config-file "$root/pyproject.toml" --package outflank
mypy --config-file "$root/pyproject.toml" "$package"/examples/*.py
python -m mypy.stubtest outflank
pytest --quiet -p no:cacheprovider "$package/tests"
python "$package/examples/train.py"
"$outflank" match "python $(printf %q "$package/examples/serve.py")" \
    "$(printf %q "$outflank") gtp --level 1" --games 4 --json | grep '"games":4,.*"forfeits":0,'
