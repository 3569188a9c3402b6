on: pull_request

jobs:
  frames:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(vars.SHARDS) }}
    steps:
      - uses: actions/checkout@v7
      - uses: owner/framegate@main
        with:
          working-directory: firmware/ui
          shard: ${{ matrix.shard }}/${{ vars.OF }}
          artifact: shard-${{ matrix.shard }}

  report:
    needs: frames
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - uses: owner/framegate@main
        with:
          merge: shards
