name: README's commands

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash -el {0}

jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-26]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@f457c30a868e4760d3a6fcea5f25dc655b8edf39 # v3.2.1
        with:
          environment-name: tools
          create-args: --channel conda-forge gxx=16 cmake=4.4
      - if: runner.os == 'macOS'
        run: brew upgrade cmake
      - run: cmake --workflow --preset demo
      - run: cmake --workflow --preset test
      - run: LIMBWISE_PRIME='2^127 - 1' LIMBWISE_MONTGOMERY=4698 cmake --workflow --preset own
      - uses: actions/upload-artifact@cf430e030ddbb5b0abf93d22962f4752f3646cd9 # v7.0.2
        if: always()
        with:
          name: results-${{ matrix.runner }}
          path: build/results/*.json
