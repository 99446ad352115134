# Tests and packages on each system, and publishes on a tag. `.ci/run` has the fuller checks,
# which need Debian.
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
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Test
        run: cargo test --locked --no-fail-fast
      - name: Make the archive and the wheel
        run: scripts/package.sh dist
      - name: Check the archive
        run: scripts/check/install.sh "$(find dist -name '*.tar.gz' -o -name '*.zip')"
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl gymnasium pettingzoo pandas pytest
          cd "$RUNNER_TEMP"
          python -m pytest "$GITHUB_WORKSPACE/bindings/python/tests"
      - uses: actions/upload-artifact@v7
        with:
          name: outflank-${{ matrix.system }}
          path: dist
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - name: Build the study board and the npm package
        run: |
          web/build.sh site
          bindings/js/pack.sh site dist
          python3 -m zipfile --create dist/outflank-site.zip site
      - uses: actions/upload-artifact@v7
        with:
          name: outflank-site
          path: dist
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  release:
    if: github.ref_type == 'tag'
    needs: [native, site]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: outflank-*
          merge-multiple: true
          path: dist
      - name: Publish the archives, the wheels and the npm package
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes

  pages:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
