# Tests and packages on each system. `.ci/run` has the fuller checks, which need Debian.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Test
        run: cargo test --locked --no-fail-fast
      - name: Make the archive
        run: scripts/package.sh dist
      - name: Check the archive
        run: scripts/check/install.sh dist/outflank-*
      - name: Make the wheel
        run: |
          python -m pip install maturin
          maturin build --release --out wheels
      - name: Test the wheel
        run: |
          python -m pip install wheels/*.whl pandas pytest
          cd "$RUNNER_TEMP"
          python -m pytest "$GITHUB_WORKSPACE/bindings/python/tests"
      - uses: actions/upload-artifact@v4
        with:
          name: outflank-${{ matrix.system }}
          path: |
            dist
            wheels
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - name: Build the study board
        run: web/build.sh site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: site
          if-no-files-found: error
