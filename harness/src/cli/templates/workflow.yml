name: framegate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  frames:
    runs-on: ubuntu-latest
    env:
      # Set this repository variable to a git URL to install framegate from there.
      FRAMEGATE_GIT: ${{ vars.FRAMEGATE_GIT }}
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          # A pull request is checked out as a merge, whose first parent is the base.
          fetch-depth: 2
      - uses: actions/cache@v4
        id: installed
        with:
          path: ~/.cargo/bin/framegate
          key: framegate-THIS_VERSION-${{ runner.os }}-${{ vars.FRAMEGATE_GIT }}
      - name: Install framegate
        if: steps.installed.outputs.cache-hit != 'true'
        run: cargo install --locked framegate@THIS_VERSION ${FRAMEGATE_GIT:+--git "$FRAMEGATE_GIT"}
      # Build your renderer here.
      - run: framegate check ${GITHUB_BASE_REF:+--base HEAD^}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: framegate-report
          path: reports
