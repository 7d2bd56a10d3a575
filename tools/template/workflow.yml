name: Content

env:
  # The ROROCUBE repository that roro is built from. It must be readable without signing in.
  ROROCUBE_GIT: ""
  # A tag, a branch or a full commit hash in it. If this is empty, its HEAD is used.
  ROROCUBE_REV: ""
  # Whether a push to main publishes the game on GitHub Pages. First set the repository's
  # Settings > Pages > Source to "GitHub Actions".
  PUBLISH: false

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    # Named, since the cached program is built against this image's glibc.
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    outputs:
      commit: ${{ steps.roro.outputs.commit }}
    steps:
      - name: Find the commit of roro
        id: roro
        run: |
          if [[ -z $ROROCUBE_GIT ]]; then
            echo "::error::Write the URL of the ROROCUBE repository after ROROCUBE_GIT, at the top of .github/workflows/content.yml."
            exit 1
          fi
          git init --quiet --bare "$RUNNER_TEMP/rorocube.git"
          cd "$RUNNER_TEMP/rorocube.git"
          if ! git fetch --quiet --depth 1 -- "$ROROCUBE_GIT" "${ROROCUBE_REV:-HEAD}"; then
            echo "::error::Could not fetch ${ROROCUBE_REV:-HEAD}. ROROCUBE_GIT must be readable without signing in, and ROROCUBE_REV, if set, a tag, a branch or a full commit hash."
            exit 1
          fi
          echo "commit=$(git rev-parse 'FETCH_HEAD^{commit}')" >> "$GITHUB_OUTPUT"
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/roro/bin
          key: roro-ubuntu-24.04-${{ steps.roro.outputs.commit }}
      - name: Install roro
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          COMMIT: ${{ steps.roro.outputs.commit }}
        run: |
          rustup toolchain install 1.95 --profile minimal && rustup default 1.95
          cargo install --locked --git "$ROROCUBE_GIT" --rev "$COMMIT" --root ~/roro roro
      # Saved before the checks, so that a run that fails them does not lose the build.
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/roro/bin
          key: ${{ steps.cache.outputs.cache-primary-key }}
      # The later jobs take it from here, since a cache may be evicted at any time.
      - uses: actions/upload-artifact@v4
        with:
          name: roro
          path: ~/roro/bin/roro
          if-no-files-found: error
          retention-days: 7
          overwrite: true
      - run: echo ~/roro/bin >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: roro check --deny-warnings --github
      - run: roro fmt --check
      - run: roro test

  diff:
    needs: check
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      # What is checked out is the pull request merged into its base, so the base is its first parent.
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 2
      - uses: actions/download-artifact@v4
        with:
          name: roro
          path: ~/roro/bin
      - run: chmod +x ~/roro/bin/roro && echo ~/roro/bin >> "$GITHUB_PATH"
      - run: roro diff HEAD^1 --balance --markdown --html diff.html >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: diff
          path: diff.html
          overwrite: true

  balance:
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: roro
          path: ~/roro/bin
      - run: chmod +x ~/roro/bin/roro && echo ~/roro/bin >> "$GITHUB_PATH"
      # Status 1 is a stage out of its band, or a wall: the report names it, and fails in this job's place.
      - run: roro balance --difficulty all --skill --shard "$SHARD/4" --json > "shard-$SHARD.json" || [[ $? == 1 ]]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          if-no-files-found: error
          overwrite: true

  report:
    needs: balance
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: roro
          path: ~/roro/bin
      - run: chmod +x ~/roro/bin/roro && echo ~/roro/bin >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: roro balance --merge shard-*.json --html balance.html --github
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: balance-report
          path: balance.html
          overwrite: true

  web:
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    outputs:
      publish: ${{ env.PUBLISH }}
    env:
      COMMIT: ${{ needs.check.outputs.commit }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: roro
          path: ~/roro/bin
      - run: chmod +x ~/roro/bin/roro && echo ~/roro/bin >> "$GITHUB_PATH"
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/roro/bin/web-player
          key: web-player-${{ needs.check.outputs.commit }}
      - name: Build the web player
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install 1.95 --profile minimal && rustup default 1.95
          git init --quiet "$RUNNER_TEMP/rorocube"
          cd "$RUNNER_TEMP/rorocube"
          git fetch --quiet --depth 1 -- "$ROROCUBE_GIT" "$COMMIT"
          git checkout --quiet FETCH_HEAD
          tools/dev web
          cp -R target/release/web-player ~/roro/bin
      - uses: actions/cache/save@v4
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/roro/bin/web-player
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: roro ship --web --out "$RUNNER_TEMP/site"
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: ${{ runner.temp }}/site
          if-no-files-found: error
          overwrite: true
      - uses: actions/upload-pages-artifact@v3
        if: env.PUBLISH == 'true'
        with:
          path: ${{ runner.temp }}/site

  # The only job that can write, and it runs none of the project's code.
  publish:
    needs: [web, report]
    if: github.event_name == 'push' && needs.web.outputs.publish == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: pages
