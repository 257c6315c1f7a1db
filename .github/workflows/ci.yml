# NOT YET RUN. This workflow passes actionlint, but has never been run on GitHub, and the app has never been
# built or started on macOS or Windows.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    # Rust's indexer and the package names in .ci/run are Debian 12's, and the tests make network namespaces.
    container:
      image: node:20-bookworm
      options: --init --cap-add=SYS_ADMIN --cap-add=NET_ADMIN --security-opt apparmor=unconfined --shm-size=1g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            cli: dist/linux-unpacked/legion
          - os: macos-15
            cli: dist/mac-arm64/Legion.app/Contents/Resources/app/bin/legion
          - os: windows-2025
            cli: dist/win-unpacked/resources/app/bin/legion.cmd
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci --no-audit --no-fund
      - run: npm run package
      - name: Reflect and recall with the packaged CLI
        env:
          CLI: ${{ matrix.cli }}
          LEGION_DATA_DIR: ${{ runner.temp }}/legion
          LEGION_NO_DAEMON: "1"
        run: |
          "$CLI" reflect --repo smoke --text packaged
          "$CLI" recall --repo smoke --latest | grep packaged
      - uses: actions/upload-artifact@v4
        with:
          name: legion-${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error
