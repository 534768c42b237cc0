name: workspace-miner
description: Says on a pull request which files it may have forgotten, going by the repository's history.

inputs:
  fail-on:
    description: The mildest finding that fails the job. One of deny, warn and never.
    default: deny
  base:
    description: The revision to compare with. By default it is the branch that the pull request will join, or in a merge queue the commit that it follows.
    default: ""
  path:
    description: The folder of the checkout.
    default: .
  token:
    description: The token that writes the comment. With an empty one, findings go to the job summary.
    default: ${{ github.token }}

outputs:
  action:
    description: The gravest finding. One of deny, warn, annotate and none.
    value: ${{ steps.check.outputs.action }}

runs:
  using: composite
  steps:
    # In the action's own folder and without the token, so that nothing in the pull request has a say.
    - name: Build workspace-miner
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        if [ ! -e dist/action.js ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          node scripts/build.mjs
        fi

    - name: Check the change
      id: check
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/dist/action.js"
