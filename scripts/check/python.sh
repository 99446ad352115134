#!/usr/bin/env bash
# Installs a wheel in a virtual environment, with no Rust on the PATH, and checks and tests the
# package and its command there.
#
#   scripts/check/python.sh WHEEL FOLDER
#
# The environment is kept in FOLDER.
set -euo pipefail

wheel=$(realpath "${1:?usage: scripts/check/python.sh WHEEL FOLDER}")
folder=$(realpath -m "${2:?usage: scripts/check/python.sh WHEEL FOLDER}")
cd "$(dirname "$0")/../.."
root=$PWD
package=$root/bindings/python
python3 -m venv "$folder"
export PATH=$folder/bin:/usr/bin:/bin PYTHONDONTWRITEBYTECODE=1 MYPY_CACHE_DIR=$folder/mypy
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

pip install --force-reinstall --no-deps "$wheel"
pip install "${wheel}[gymnasium,pettingzoo]" auditwheel 'mypy~=2.5' open_spiel pandas pytest 'ruff~=0.14.0'
auditwheel show "$wheel" | tr '\n' ' ' | grep -E 'following +platform +tag: +"manylinux_2_(17|2[0-8])_'
ruff check --no-cache "$package"
ruff format --no-cache --check "$package"

# Away from the checkout, only the installed package can be imported.
cd "$folder"
mypy --config-file "$root/pyproject.toml" --package outflank
mypy --config-file "$root/pyproject.toml" "$package"/examples/*.py
python -m mypy.stubtest --mypy-config-file "$root/pyproject.toml" outflank
pytest --quiet -p no:cacheprovider "$package/tests"
python "$package/examples/train.py"
outflank match "python $(printf %q "$package/examples/serve.py")" "outflank gtp --level 1" \
    --games 4 --json | grep '"games":4,.*"forfeits":0,'
