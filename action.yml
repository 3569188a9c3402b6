name: framegate
description: Gate rendered frames against approved goldens, and upload the report.

inputs:
  working-directory:
    description: The folder that holds cases/ and golden/.
    default: .
  filters:
    description: Suites or cases to gate, one on each line. All of them if empty.
    default: ""
  shard:
    description: The part of the cases to gate in a matrix, such as 2/4.
    default: ""
  merge:
    description: The folder that shard reports were downloaded into, from working-directory. They are merged, and nothing is gated.
    default: ""
  base:
    description: The branch whose goldens and limits these are compared with. None if empty.
    default: ${{ github.base_ref }}
  comment:
    description: If true, one comment on the pull request holds the summary. It needs write access to pull-requests.
    default: "false"
  artifact:
    description: The name that the report is uploaded under. Each shard needs its own.
    default: framegate-report

outputs:
  report-url:
    description: Where the report can be downloaded.
    value: ${{ steps.upload.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - id: release
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" download'
    - id: cache
      if: steps.release.outputs.downloaded != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/framegate/bin
        key: framegate-${{ runner.os }}-${{ runner.arch }}-${{ steps.release.outputs.digest }}
    - id: install
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'
    # Now, and not at the end of the job, so that a red run saves it too.
    - if: steps.install.outputs.built == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/framegate/bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, so that no input is read as shell code.
      env:
        FILTERS: ${{ inputs.filters }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        BASE: ${{ inputs.base }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" gate'
    - id: upload
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/framegate/reports
    - if: ${{ !cancelled() && inputs.comment == 'true' && inputs.shard == '' && github.event.pull_request.number }}
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        ARTIFACT: ${{ inputs.artifact }}
        REPORT_URL: ${{ steps.upload.outputs.artifact-url }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" comment'
