# A tag such as v0.1.0 makes a draft release with portable programs for each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: "-C target-feature=+crt-static" }
          - { os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { os: macos-latest, target: x86_64-apple-darwin, flags: "" }
          # The oldest system there is, since a program needs the glibc that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, flags: "" }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - name: Drive and draw a sample
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          "target/$TARGET/release/splinetune" check --sample circuit --max-error 2
          "target/$TARGET/release/splinetune" shot -o "$RUNNER_TEMP/window.png"
      - run: .ci/pack "target/$TARGET/release" "splinetune-$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: splinetune-${{ matrix.target }}
          path: target/dist/splinetune-${{ matrix.target }}.*

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
