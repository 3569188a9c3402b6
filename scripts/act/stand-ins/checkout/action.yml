name: checkout
description: Fetches the event's ref from ORIGIN, to the depth that is asked for.
inputs:
  fetch-depth: { description: Commits, default: "1" }
  lfs: { description: Not used }
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ github.workspace }}
      run: |
        git init --quiet
        git remote add origin "$ORIGIN"
        git fetch --quiet --depth=${{ inputs.fetch-depth }} origin "$GITHUB_REF"
        git checkout --quiet --detach FETCH_HEAD
