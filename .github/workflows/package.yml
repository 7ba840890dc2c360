# Builds the extension for Linux, Windows and macOS, and assembles the zip.
name: Package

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
  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old runner, because the library needs a glibc as new as the one that built it.
          - runner: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu
            library: libsquad_ai.so
          - runner: windows-latest
            targets: x86_64-pc-windows-msvc
            library: squad_ai.dll
            # Players then need no Visual C++ runtime.
            rustflags: -C target-feature=+crt-static
          - runner: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
            library: libsquad_ai.dylib
    runs-on: ${{ matrix.runner }}
    env:
      LIBRARY: ${{ matrix.library }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          for target in $TARGETS; do
            rustup target add --toolchain stable "$target"
            cargo +stable build --locked --release --package squad-ai-godot --target "$target"
          done
      - name: Collect
        if: runner.os != 'macOS'
        run: cp target/*/release/"$LIBRARY" .
      - name: Join into one universal library
        if: runner.os == 'macOS'
        run: |
          lipo -create -output "$LIBRARY" target/*/release/"$LIBRARY"
          codesign --force --sign - "$LIBRARY"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.library }}
          path: ${{ matrix.library }}
          if-no-files-found: error

  zip:
    needs: library
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: libraries
          merge-multiple: true
      - name: Assemble
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable run --locked -- package --libraries libraries/*
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: dist/*.zip
          if-no-files-found: error
