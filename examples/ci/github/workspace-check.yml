# Says on a pull request which files it may have forgotten, and fails it on a denial.
# Copy to .github/workflows/.
name: Check against history

on:
  pull_request:
  # A merge queue waits for a required check to run there too.
  merge_group:

permissions:
  contents: read
  # For the comment. A fork's request never gets this, and has its findings in the job summary.
  pull-requests: write

# An older run must not write its comment over a newer one's.
concurrency:
  group: workspace-check-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 22

      - uses: actions/checkout@v6
        with:
          # The request's own commit, since lines in the merge commit may have other numbers.
          ref: ${{ github.event.pull_request.head.sha || github.sha }}
          # The check needs the base branch and its history.
          fetch-depth: 0
          persist-credentials: false

      - name: Check
        # EDIT: workspace-miner's repository on GitHub, and a commit or a tag of it.
        uses: OWNER/workspace-miner@REVISION
