name: upload-artifact
description: Copies a folder into ARTIFACTS, where each name is written once. Files lose their modes, as on GitHub.
inputs:
  name: { description: The artifact, required: true }
  path: { description: The folder, required: true }
  if-no-files-found: { description: Always an error here }
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ github.workspace }}
      run: |
        mkdir "$ARTIFACTS/${{ inputs.name }}"
        cp -RT --no-preserve=mode "${{ inputs.path }}" "$ARTIFACTS/${{ inputs.name }}"
