# Copy into the repository, and name it under `include:` in .gitlab-ci.yml.
.workspace-miner:
  image: node:22
  variables:
    # EDIT: where to install workspace-miner from. It is not on npm, so give the URL of a tarball made by
    # `npm pack`, or git+https://<host>/<path>.git#<commit>.
    WORKSPACE_MINER_PACKAGE: https://example.invalid/workspace-miner.tgz
    # Both jobs need the whole history.
    GIT_DEPTH: 0
    GIT_STRATEGY: clone
  before_script:
    - (cd /tmp && env -u WORKSPACE_MINER_TOKEN npm install --prefix /tmp/miner "$WORKSPACE_MINER_PACKAGE")
    - export PATH="/tmp/miner/node_modules/.bin:$PATH"

# Shows on a merge request which files it may have forgotten, and fails it on a denial.
workspace-check:
  extends: .workspace-miner
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - git fetch origin "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - |
      base=(--base FETCH_HEAD)
      git cat-file -e FETCH_HEAD:.agents/workspace.json 2> /dev/null || base+=(--mine)
      report=$(workspace-miner check "${base[@]}" --format gitlab) || [ $? = 1 ]
      printf '%s\n' "$report" > gl-code-quality-report.json
      workspace-miner check "${base[@]}"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json

# Keeps one merge request open while .agents/workspace.json is out of date. It needs a pipeline schedule, and a
# masked, protected variable WORKSPACE_MINER_TOKEN: an access token with the Developer role and the `api` scope.
workspace-regenerate:
  extends: .workspace-miner
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: workspace-miner
  variables:
    ARTIFACT: .agents/workspace.json
    BRANCH: workspace-miner/update
    BOT_EMAIL: workspace-miner@example.invalid
  cache:
    key: workspace-miner
    paths: [.workspace-miner-cache]
  script:
    - |
      : "${WORKSPACE_MINER_TOKEN:?Set this CI/CD variable to an access token.}"
      scratch=$(mktemp -d)
      remote="${CI_PROJECT_URL/:\/\//://oauth2:$WORKSPACE_MINER_TOKEN@}.git"
      requests() {
        curl --silent --show-error --fail --header "PRIVATE-TOKEN: $WORKSPACE_MINER_TOKEN" \
          "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests$1" "${@:2}"
      }
      requests "?state=opened&source_branch=$BRANCH" > "$scratch/open.json"
      number=$(node -p 'require(process.argv[1]).find((r) => r.source_project_id === r.project_id)?.iid ?? ""' "$scratch/open.json")
    - |
      workspace-miner generate --cache-dir .workspace-miner-cache --format markdown > "$scratch/body.md"
      git add -- "$ARTIFACT"
      if git diff --cached --quiet; then
        if [ -n "$number" ]; then requests "/$number" --request PUT --data state_event=close; fi
        exit 0
      fi
    - |
      pending=$(git ls-remote "$remote" "refs/heads/$BRANCH" | cut -f1)
      if [ -n "$pending" ]; then git fetch --quiet "$remote" "refs/heads/$BRANCH"; fi
      if [ -n "$pending" ] && git diff --quiet "$pending...HEAD" -- "$ARTIFACT" &&
        git show "$pending:$ARTIFACT" > "$scratch/pending.json" &&
        workspace-miner generate --check --cache-dir .workspace-miner-cache --out "$scratch/pending.json"; then
        echo "$BRANCH has this result already."
      elif [ -n "$pending" ] && git log --no-merges --format=%ae "HEAD..$pending" | grep -vxF "$BOT_EMAIL" > /dev/null; then
        echo "$BRANCH has someone's commits. Merge them, then delete the branch."
        exit 1
      else
        git -c user.name=workspace-miner -c user.email="$BOT_EMAIL" commit --quiet -m "Update $ARTIFACT"
        git push --force-with-lease="$BRANCH:$pending" "$remote" "HEAD:refs/heads/$BRANCH"
      fi
    - |
      if [ -n "$number" ]; then
        requests "/$number" --request PUT --data-urlencode "description@$scratch/body.md"
      else
        requests "" --data-urlencode "description@$scratch/body.md" --data-urlencode "title=Update $ARTIFACT" \
          --data-urlencode "source_branch=$BRANCH" --data-urlencode "target_branch=$CI_COMMIT_BRANCH" \
          --data remove_source_branch=true
      fi
