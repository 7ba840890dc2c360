# Builds every library, and for a tag attaches the addon and the samples to a release.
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
  test:
    uses: ./.github/workflows/test.yml

  android:
    strategy:
      matrix:
        include:
          - { processor: arm64, target: aarch64-linux-android, clang: aarch64-linux-android }
          - { processor: arm32, target: armv7-linux-androideabi, clang: armv7a-linux-androideabi }
          - { processor: x86_64, target: x86_64-linux-android, clang: x86_64-linux-android }
    runs-on: ubuntu-24.04
    env:
      TARGET: ${{ matrix.target }}
      CLANG: ${{ matrix.clang }}24-clang
      LIBRARY: libsquad_ai.android.${{ matrix.processor }}.so
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
          # Google Play asks for pages of 16 KB.
          export RUSTFLAGS="-C linker=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/$CLANG \
            -C link-arg=-Wl,-z,max-page-size=16384"
          cargo +stable build --locked --release --package squad-ai-godot --target "$TARGET"
          cp "target/$TARGET/release/libsquad_ai.so" "$LIBRARY"
      - uses: actions/upload-artifact@v4
        with: { name: "${{ env.LIBRARY }}", path: "${{ env.LIBRARY }}", if-no-files-found: error }

  ios:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update --target aarch64-apple-ios
          cargo +stable build --locked --release --package squad-ai-godot --target aarch64-apple-ios
          cp target/aarch64-apple-ios/release/libsquad_ai.dylib libsquad_ai.ios.dylib
          install_name_tool -id @rpath/libsquad_ai.ios.dylib libsquad_ai.ios.dylib
      - uses: actions/upload-artifact@v4
        with: { name: libsquad_ai.ios.dylib, path: libsquad_ai.ios.dylib, if-no-files-found: error }

  web:
    strategy:
      matrix:
        include:
          - { feature: web-nothreads, library: squad_ai.wasm, flags: "" }
          - { feature: web, library: squad_ai.threads.wasm, flags: -C link-args=-pthread -C target-feature=+atomics }
    runs-on: ubuntu-24.04
    # godot-rust's support for the web is experimental and needs nightly Rust, so a failure holds up no release.
    continue-on-error: true
    env:
      FEATURE: ${{ matrix.feature }}
      LIBRARY: ${{ matrix.library }}
      # Rust unwinds with WebAssembly's exceptions, which Godot's templates lack, so a panic aborts.
      RUSTFLAGS: >-
        ${{ matrix.flags }} -C panic=abort -C link-args=-sSIDE_MODULE=2
        -Z link-native-libraries=no -Z default-visibility=hidden
    steps:
      - uses: actions/checkout@v5
      - uses: mymindstorm/setup-emsdk@v14
        with: { version: 4.0.9 }
      - name: Build
        run: |
          rustup toolchain install nightly --profile minimal --no-self-update --component rust-src
          cargo +nightly build -Zbuild-std=std,panic_abort --locked --release --package squad-ai-godot \
            --target wasm32-unknown-emscripten --no-default-features --features "official-api,$FEATURE"
          cp target/wasm32-unknown-emscripten/release/squad_ai.wasm "$LIBRARY"
      - uses: actions/upload-artifact@v4
        with: { name: "${{ env.LIBRARY }}", path: "${{ env.LIBRARY }}", if-no-files-found: error }

  package:
    needs: [android, ios, web]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { path: libraries, merge-multiple: true }
      - name: Build the desktops' libraries, and pack them all
        run: |
          rustup toolchain install stable --profile minimal --no-self-update \
            --target aarch64-unknown-linux-gnu,x86_64-pc-windows-gnu,aarch64-apple-darwin,x86_64-apple-darwin
          python3 -m venv "$RUNNER_TEMP/zig" && source "$RUNNER_TEMP/zig/bin/activate"
          pip install cargo-zigbuild 'ziglang==0.15.*'
          cargo +stable run --locked -- package --platforms all --samples --libraries libraries/*
      - uses: actions/upload-artifact@v4
        with: { name: package, path: dist/*.zip, if-no-files-found: error }

  publish:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { name: package }
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" ./*.zip --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
