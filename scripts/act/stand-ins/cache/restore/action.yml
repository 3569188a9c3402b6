name: restore
description: Copies a folder out of CACHE.
inputs:
  path: { description: The folder, required: true }
  key: { description: Its name in the cache, required: true }
outputs:
  cache-hit: { description: If it was there, value: "${{ steps.copy.outputs.hit }}" }
  cache-primary-key: { description: The key, value: "${{ inputs.key }}" }
runs:
  using: composite
  steps:
    - id: copy
      shell: bash
      run: |
        [[ -d "$CACHE/${{ inputs.key }}" ]] || exit 0
        mkdir -p "${{ inputs.path }}"
        cp -RT "$CACHE/${{ inputs.key }}" "${{ inputs.path }}"
        echo hit=true >>"$GITHUB_OUTPUT"
