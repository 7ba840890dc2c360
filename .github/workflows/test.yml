# Runs the tests natively on each desktop system, with the oldest Godot that is supported and the newest.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, windows-latest, macos-latest]
        godot: [4.5-stable, newest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Choose Godot
        env:
          GH_TOKEN: ${{ github.token }}
          RELEASE: ${{ matrix.godot }}
        run: |
          if [[ $RELEASE == newest ]]; then
            # The release marked as the latest may be a patch to an older series.
            RELEASE=$(gh release list --repo godotengine/godot --exclude-pre-releases --json tagName --jq '
              map(.tagName | select(test("^4\\..*-stable$"))) | max_by(rtrimstr("-stable") | split(".") | map(tonumber))')
          fi
          echo "SQUAD_AI_GODOT_RELEASE=$RELEASE" >>"$GITHUB_ENV"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      # The API's record is made with one Godot, whose doctool others do not match to the letter.
      - run: cargo +stable test --locked --no-fail-fast -- --skip the_reference_is_current --skip nothing_released_has_changed

  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run
