name: Release

# Run by hand on a branch, this keeps the archives as the run's artifacts and makes no release.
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
  notices:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: tools/dev notices --check
      # The editor and roro link crates that the game does not.
      - run: tools/dev notices --tools "$RUNNER_TEMP/THIRD-PARTY.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: notices
          path: ${{ runner.temp }}/THIRD-PARTY.txt
          if-no-files-found: error

  # It is the same for every platform.
  web:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: tools/dev web
      - uses: actions/upload-artifact@v4
        with:
          name: web-player
          path: target/release/web-player
          if-no-files-found: error

  build:
    needs: [notices, web]
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program may need a glibc as new as the one that it was built against, so this one is built in an older system.
          - { os: ubuntu-latest, platform: linux-x86_64, container: "rust:1.95-bookworm" }
          # Linked statically, the C runtime need not be installed by players.
          - { os: windows-latest, platform: windows-x86_64, exe: .exe, rustflags: -C target-feature=+crt-static }
          - { os: macos-latest, platform: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      PLATFORM: ${{ matrix.platform }}
      EXE: ${{ matrix.exe }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      # Built in, so that the workflow of a new project gets this very roro.
      ROROCUBE_GIT: ${{ github.server_url }}/${{ github.repository }}
      ROROCUBE_REV: ${{ github.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - if: runner.os == 'Linux'
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends libasound2-dev libudev-dev
      # One at a time: built together they would share features, and roro would take on the game's sound driver.
      - name: Build
        run: |
          for program in rorocube rorocube-editor roro; do
            cargo build --release --locked -p "$program"
          done
      - name: Smoke-test
        run: target/release/roro check --deny-warnings
      - uses: actions/download-artifact@v4
        with:
          name: notices
          path: target/notices
      - uses: actions/download-artifact@v4
        with:
          name: web-player
          path: target/release/web-player
      - name: Make the archives
        run: |
          version=${GITHUB_REF_NAME//[^A-Za-z0-9._-]/-}
          game=rorocube-$version-$PLATFORM
          tools=rorocube-tools-$version-$PLATFORM
          mkdir -p target/archives "target/staging/$tools/completions"

          target/release/roro ship --out "target/staging/$game"
          if [[ $RUNNER_OS == Linux ]]; then
            target/release/roro ship --web --zip --out "target/staging/rorocube-$version-web"
            mv "target/staging/rorocube-$version-web.zip" target/archives
          fi

          cp LICENSE-MIT LICENSE-APACHE target/notices/THIRD-PARTY.txt schemas/defaults/fonts/*-licence.txt "target/staging/$tools"
          cd "target/staging/$tools"
          cp -R "../../release/rorocube-player$EXE" ../../release/web-player .
          for program in rorocube rorocube-editor roro; do
            cp "../../release/$program$EXE" .
            ask=--completions
            if [[ $program == roro ]]; then ask=completions; fi
            "./$program" "$ask" bash > "completions/$program.bash"
            "./$program" "$ask" zsh > "completions/_$program"
            "./$program" "$ask" fish > "completions/$program.fish"
            "./$program" "$ask" powershell > "completions/$program.ps1"
          done

          cd ..
          for folder in "$game" "$tools"; do
            if [[ $RUNNER_OS == Windows ]]; then
              7z a "../archives/$folder.zip" "$folder"
            else
              tar -czf "../archives/$folder.tar.gz" "$folder"
            fi
          done
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.platform }}
          path: target/archives
          if-no-files-found: error

  # The only job that can write, and it runs none of the project's code.
  draft:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archives-*
          merge-multiple: true
      - run: sha256sum rorocube-* > SHA256SUMS
      - name: Attach them to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag=$GITHUB_REF_NAME
          # A second run replaces a draft's files, but never those that people have downloaded.
          if ! draft=$(gh release view "$tag" --json isDraft --jq .isDraft); then
            gh release create "$tag" --draft --verify-tag --title "ROROCUBE $tag" --generate-notes
          elif [[ $draft != true ]]; then
            echo "::error::$tag is already published."
            exit 1
          fi
          gh release upload "$tag" --clobber rorocube-* SHA256SUMS
