# Keeps one pull request open while .agents/workspace.json is out of date.
# Copy to .github/workflows/.
name: Regenerate workspace.json

on:
  schedule:
    - cron: 17 3 * * *
  workflow_dispatch:
  # For workspace-fleet.yml.
  workflow_call:
    inputs:
      repository:
        type: string
        required: true
    secrets:
      WORKSPACE_MINER_TOKEN:
        required: true

env:
  # EDIT: where to install workspace-miner from. It is not on npm, so give the URL of a tarball made by
  # `npm pack`, or git+https://<host>/<path>.git#<commit>.
  WORKSPACE_MINER_PACKAGE: https://example.invalid/workspace-miner.tgz
  ARTIFACT: .agents/workspace.json
  BRANCH: workspace-miner/update

permissions: {}

jobs:
  regenerate:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: workspace-miner-${{ inputs.repository || github.repository }}
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 22

      # Before the checkout, so that no install script can read the token.
      - name: Install workspace-miner
        run: |
          npm install --prefix "$RUNNER_TEMP/miner" --allow-git=root --allow-remote=root "$WORKSPACE_MINER_PACKAGE"
          echo "$RUNNER_TEMP/miner/node_modules/.bin" >> "$GITHUB_PATH"

      - uses: actions/checkout@v6
        with:
          repository: ${{ inputs.repository || github.repository }}
          # The whole history is mined, and a shallow clone is refused.
          fetch-depth: 0
          # Checks do not start by themselves on the default token's pull requests. Set this secret if you need them.
          token: ${{ secrets.WORKSPACE_MINER_TOKEN || github.token }}

      - uses: actions/cache@v5
        with:
          path: ${{ runner.temp }}/miner-cache
          key: workspace-miner:${{ inputs.repository || github.repository }}:${{ github.run_id }}
          restore-keys: |
            workspace-miner:${{ inputs.repository || github.repository }}:

      - name: Regenerate
        id: regenerate
        run: |
          workspace-miner generate --cache-dir "$RUNNER_TEMP/miner-cache" --format markdown > "$RUNNER_TEMP/body.md"
          git add -- "$ARTIFACT"
          if git diff --cached --quiet; then changed=false; else changed=true; fi
          echo "changed=$changed" >> "$GITHUB_OUTPUT"

      - name: Push, unless the branch has this result already
        id: push
        if: steps.regenerate.outputs.changed == 'true'
        env:
          BOT_NAME: github-actions[bot]
          BOT_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
        run: |
          pending=$(git rev-parse --verify --quiet "refs/remotes/origin/$BRANCH" || true)
          if [ -n "$pending" ]; then
            if git diff --quiet "$pending...HEAD" -- "$ARTIFACT" &&
              git show "$pending:$ARTIFACT" > "$RUNNER_TEMP/pending.json" &&
              workspace-miner generate --check --cache-dir "$RUNNER_TEMP/miner-cache" --out "$RUNNER_TEMP/pending.json"; then
              exit 0
            fi
            if git log --no-merges --format=%ae "HEAD..$pending" | grep -vxF "$BOT_EMAIL" > /dev/null; then
              echo "::error::$BRANCH has someone's commits. Merge them, then delete the branch."
              exit 1
            fi
          fi
          git -c user.name="$BOT_NAME" -c user.email="$BOT_EMAIL" commit --quiet -m "Update $ARTIFACT"
          git push --force-with-lease="$BRANCH:$pending" origin "HEAD:refs/heads/$BRANCH"

      - name: Open, update or close the pull request
        id: request
        env:
          GH_TOKEN: ${{ secrets.WORKSPACE_MINER_TOKEN || github.token }}
          CHANGED: ${{ steps.regenerate.outputs.changed }}
        run: |
          number=$(gh pr list --head "$BRANCH" --json number,isCrossRepository \
            --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if [ "$CHANGED" = true ] && [ -n "$number" ]; then
            gh pr edit "$number" --body-file "$RUNNER_TEMP/body.md"
          elif [ "$CHANGED" = true ]; then
            gh pr create --base "$(git branch --show-current)" --head "$BRANCH" \
              --title "Update $ARTIFACT" --body-file "$RUNNER_TEMP/body.md"
          elif [ -n "$number" ]; then
            gh pr close "$number" --comment "$ARTIFACT is up to date without this."
          fi
