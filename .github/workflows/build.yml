# Tests every change on three systems. A tag such as v0.1.1 also publishes the archives and the site.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal --component clippy,rustfmt 1.95
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --bins --tests --examples -- -D warnings
      # The benchmarks and the release tool are for Linux.
      - run: cargo clippy --locked --workspace --all-targets --features xtask/run -- -D warnings
        if: runner.os == 'Linux'
      - run: cargo test --locked --no-fail-fast

  archives:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    # The program will need a C library at least as new as this system's.
    runs-on: ubuntu-22.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: rustup toolchain install --profile minimal --target x86_64-pc-windows-gnu,wasm32-unknown-unknown 1.95
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends gcc-mingw-w64-x86-64-win32
      - run: cargo xtask dist
      - name: Unpack the archives, and try the Linux one
        run: |
          tar -xf target/dist/*.tar.gz -C "$RUNNER_TEMP"
          (cd "$RUNNER_TEMP"/chipwright-*-linux-* && ./chipwright verify lessons)
          unzip -q target/dist/*-site.zip -d "$RUNNER_TEMP"
          mv "$RUNNER_TEMP"/chipwright-*-site target/pages
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: target/dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/pages

  try-on-windows:
    needs: archives
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: archives
      - run: |
          Expand-Archive chipwright-*-windows-x86_64.zip unpacked
          Set-Location unpacked/chipwright-*
          .\chipwright verify lessons

  release:
    if: github.ref_type == 'tag'
    needs: try-on-windows
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: archives
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    concurrency: site
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
