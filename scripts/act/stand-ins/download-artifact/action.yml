name: download-artifact
description: Copies folders out of ARTIFACTS. As in version 8, a lone match goes straight into the path.
inputs:
  pattern: { description: The artifacts, required: true }
  path: { description: Where they go, required: true }
  merge-multiple: { description: All into one folder, default: "false" }
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ github.workspace }}
      run: |
        matches=("$ARTIFACTS"/${{ inputs.pattern }})
        [[ ${#matches[@]} != 1 && ${{ inputs.merge-multiple }} != true ]] || matches=("${matches[@]/%//.}")
        mkdir -p "${{ inputs.path }}"
        cp -R "${matches[@]}" "${{ inputs.path }}"
