name: save
description: Copies a folder into CACHE, where each key is written once.
inputs:
  path: { description: The folder, required: true }
  key: { description: Its name in the cache, required: true }
runs:
  using: composite
  steps:
    - shell: bash
      run: mkdir "$CACHE/${{ inputs.key }}" && cp -RT "${{ inputs.path }}" "$CACHE/${{ inputs.key }}"
