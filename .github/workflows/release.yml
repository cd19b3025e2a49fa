# Builds and tries everything that a release holds. A version tag also gets a draft release. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST: "1.96.0"

jobs:
  version:
    runs-on: ubuntu-24.04
    outputs:
      version: ${{ steps.version.outputs.version }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - id: version
        name: Check that the tag and the manifests agree
        run: |
          version=$(jq --raw-output .version package.json)
          agree() {
            [ "$2" = "$version" ] || { echo "::error::$1 says $2, but package.json says $version."; exit 1; }
          }
          for manifest in Cargo.toml bindings/python/Cargo.toml; do
            agree "$manifest" "$(cargo metadata --no-deps --format-version 1 --manifest-path "$manifest" |
              jq --raw-output --arg path "$PWD/$manifest" '.packages[] | select(.manifest_path == $path).version')"
          done
          if [ "$GITHUB_REF_TYPE" = tag ]; then agree "The tag" "${GITHUB_REF_NAME#v}"; fi
          echo "version=$version" >> "$GITHUB_OUTPUT"

  native:
    name: Program and wheel (${{ matrix.platform }})
    needs: version
    strategy:
      fail-fast: false
      # A test holds this to the table in src/js/launcher/platforms.ts.
      matrix: &platforms
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      ARCHIVE: flowvet-${{ needs.version.outputs.version }}-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - name: Build the program
        if: runner.os != 'Linux'
        env:
          # The program then needs no Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
        run: |
          rustup toolchain install "$RUST" --profile minimal --target "$TARGET" --no-self-update
          cargo "+$RUST" build --release --locked --bin flowvet --target "$TARGET"
      - name: Build the wheel, and on Linux the program
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUST }}
          args: --release --locked --out release
          manylinux: "2_28"
          # Built in the wheel's container, the program too runs on glibc 2.28.
          before-script-linux: cargo build --release --locked --bin flowvet --target ${{ matrix.target }}
      - name: Archive the program
        run: |
          mkdir "$ARCHIVE"
          cp LICENSE README.md "$ARCHIVE"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/flowvet.exe" "$ARCHIVE"
            7z a "$ARCHIVE.zip" "$ARCHIVE"
          else
            cp "target/$TARGET/release/flowvet" "$ARCHIVE"
            tar -czf "$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: program-${{ matrix.platform }}
          path: ${{ env.ARCHIVE }}/flowvet*
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: release-archive-${{ matrix.platform }}
          path: ${{ env.ARCHIVE }}.${{ runner.os == 'Windows' && 'zip' || 'tar.gz' }}
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with: { name: "release-wheel-${{ matrix.platform }}", path: release/*.whl, if-no-files-found: error }

  sdist:
    needs: version
    runs-on: ubuntu-24.04
    env:
      VERSION: ${{ needs.version.outputs.version }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - run: rustup toolchain install "$RUST" --profile minimal --no-self-update && rustup default "$RUST"
      - name: Pack the source, and build it again from that alone
        run: |
          python -m pip install maturin
          maturin sdist --out release
          python -m pip install release/*.tar.gz
          bash pkg-scripts/smoke-test.sh "$VERSION" flowvet
      - uses: actions/upload-artifact@v6
        with: { name: release-sdist, path: release/*.tar.gz, if-no-files-found: error }

  npm:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      # The build takes Rust with the wasm target, and a recent wasm-opt, from here.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: wasm
          create-args: --channel conda-forge rust=${{ env.RUST }} rust-std-wasm32-unknown-unknown=${{ env.RUST }} binaryen
      - run: micromamba run --name wasm npm run build
        shell: bash -leo pipefail {0}
      - uses: actions/download-artifact@v7
        with: { pattern: program-*, path: programs }
      - name: Pack
        run: |
          programs=()
          for program in programs/program-*/flowvet*; do
            folder=$(dirname "$program")
            programs+=("${folder#programs/program-}=$program")
          done
          npm run pack:release -- --out release "${programs[@]}"
      - uses: actions/upload-artifact@v6
        with: { name: release-npm, path: release/*.tgz, if-no-files-found: error }

  smoke-test:
    name: Try it (${{ matrix.platform }})
    needs: [version, npm]
    strategy:
      fail-fast: false
      matrix: *platforms
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      VERSION: ${{ needs.version.outputs.version }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false, path: source }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - uses: actions/download-artifact@v7
        with: { pattern: release-*, path: release, merge-multiple: true }
      - name: The archive
        run: |
          archive=flowvet-$VERSION-$PLATFORM
          if [ "$RUNNER_OS" = Windows ]; then 7z x "release/$archive.zip"; else tar -xzf "release/$archive.tar.gz"; fi
          bash source/pkg-scripts/smoke-test.sh "$VERSION" "./$archive/flowvet"
      - name: The wheel
        run: |
          python -m pip install --no-index --only-binary :all: --find-links release flowvet
          python -c "import flowvet"
          bash source/pkg-scripts/smoke-test.sh "$VERSION" flowvet
      - name: The npm packages
        run: |
          echo '{ "private": true }' > package.json
          npm install --offline --no-audit "./release/flowvet-$VERSION.tgz" "./release/flowvet-cli-$PLATFORM-$VERSION.tgz"
          node --eval 'assert.equal(require("flowvet").validate("[").ok, false)'
          bash source/pkg-scripts/smoke-test.sh "$VERSION" npx --offline flowvet

  draft:
    if: github.ref_type == 'tag'
    needs: [sdist, smoke-test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: release-*, path: release, merge-multiple: true }
      - name: Make a draft release
        working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- flowvet* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --title "$GITHUB_REF_NAME" --notes "See CHANGELOG.md."
