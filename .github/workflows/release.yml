# On a tag: tests on each system, makes the files of a release, tries them there, and drafts the release.
name: release

on:
  push:
    tags: ["v*"]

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
        system: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup update stable
      - run: cargo test --locked
      - run: pip wheel --no-deps --wheel-dir wheel .
      - run: pip install pytest wheel/*.whl && pytest bindings/python/tests
      - if: matrix.system == 'ubuntu-22.04-arm'
        run: pip install auditwheel patchelf && auditwheel repair --wheel-dir wheel wheel/*.whl && rm wheel/*-linux_*
      # The wheel for x86-64 Linux comes from `cargo xtask package`.
      - if: matrix.system != 'ubuntu-22.04'
        uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.system }}
          path: wheel/*.whl

  package:
    # The libraries and the wheel need a C library at least as new as this system's.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: sudo apt-get update && sudo apt-get install --yes gcc-aarch64-linux-gnu gcc-mingw-w64-x86-64 zip
      - run: PATH=$(.ci/toolchain) cargo xtask package
      - uses: actions/upload-artifact@v5
        with:
          name: package
          path: target/package

  try:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, triple: x86_64-unknown-linux-gnu, unpack: tar -xf }
          - { system: ubuntu-24.04-arm, triple: aarch64-unknown-linux-gnu, unpack: tar -xf }
          - { system: windows-latest, triple: x86_64-pc-windows-gnu, unpack: unzip -q }
          - { system: macos-latest, triple: aarch64-apple-darwin, unpack: tar -xf }
    runs-on: ${{ matrix.system }}
    env:
      TRIPLE: ${{ matrix.triple }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          name: package
      - run: ${{ matrix.unpack }} spirant-*-"$TRIPLE".* && mv spirant-*-"$TRIPLE" installed
      - run: installed/bin/glslc -O examples/mandelbrot.frag -o out.spv && installed/bin/spirv-val out.spv
      - run: installed/bin/spirant build examples --to wgsl,glsl,hlsl,msl

  draft:
    needs: [test, try]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: files
          merge-multiple: true
      - run: gh release create --draft --repo "$GITHUB_REPOSITORY" "$GITHUB_REF_NAME" files/*
        env:
          GH_TOKEN: ${{ github.token }}
