name: $NAME

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

defaults:
  run:
    shell: bash
    working-directory: $FOLDER

jobs:
  frames:
    runs-on: ubuntu-latest
    env:
      # A repository variable: the git URL that framegate is installed from.
      FRAMEGATE_GIT: ${{ vars.FRAMEGATE_GIT }}
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
          # A pull request is checked out as a merge, whose first parent is the base.
          fetch-depth: 2

      - name: Find framegate's commit
        id: source
        # That of this version's tag, or the newest if there is no such tag.
        run: |
          : "${FRAMEGATE_GIT:?set this repository variable to the git URL of framegate}"
          commit=$(git ls-remote --exit-code -- "$FRAMEGATE_GIT" HEAD 'tags/vTHIS_VERSION' 'tags/vTHIS_VERSION^{}' |
            awk '$2 !~ /^refs\/remotes\// { commit = $1 } END { print commit }')
          echo "commit=$commit" >>"$GITHUB_OUTPUT"
          echo "$RUNNER_TEMP/framegate/bin" >>"$GITHUB_PATH"
      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: ${{ runner.temp }}/framegate/bin
          key: framegate-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.commit }}
      - name: Build framegate
        if: steps.cache.outputs.cache-hit != 'true'
        # Where no toolchain file of this project applies.
        working-directory: ${{ runner.temp }}
        env:
          COMMIT: ${{ steps.source.outputs.commit }}
        run: cargo install --locked --root framegate --git "$FRAMEGATE_GIT" --rev "$COMMIT" framegate
      # Now, and not at the end of the job, so that a red run saves it too.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ${{ runner.temp }}/framegate/bin
          key: ${{ steps.cache.outputs.cache-primary-key }}

      # Build your renderer here.
      - run: framegate check ${GITHUB_BASE_REF:+--base HEAD^}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: framegate-report
          path: $REPORTS
