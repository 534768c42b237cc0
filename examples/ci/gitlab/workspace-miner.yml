# Copy into the repository, and name it under `include:` in .gitlab-ci.yml.
.workspace-miner:
  image: node:22
  variables:
    # EDIT: where to install workspace-miner from. It is not on npm, so give the URL of a tarball made by
    # `npm pack`, or git+https://<host>/<path>.git#<commit>.
    WORKSPACE_MINER_PACKAGE: https://example.invalid/workspace-miner.tgz
    # The whole history is read.
    GIT_DEPTH: 0
    GIT_STRATEGY: clone
  before_script:
    - |
      miner=$(mktemp -d)
      (cd "$miner" && env -u WORKSPACE_MINER_TOKEN \
        npm install --prefix . --allow-git=root --allow-remote=root "$WORKSPACE_MINER_PACKAGE")
      export PATH="$miner/node_modules/.bin:$PATH"

# Shows on a merge request which files it may have forgotten, and fails it on a denial.
workspace-check:
  extends: .workspace-miner
  # GitLab starts no pipeline for this stage alone, so the job joins the pipelines that run your tests and never
  # stands in for them. A project without jobs needs one more, with no rules.
  stage: .post
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
    - if: $CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH && $CI_COMMIT_REF_PROTECTED != "true"
  script:
    # A branch's pipeline is not told the target. It is that of the newest open request, or else the default branch
    # of this project, or of the one that it was forked from.
    - |
      ask() {
        curl --silent --fail --header "JOB-TOKEN: $CI_JOB_TOKEN" "$CI_API_V4_URL/projects/$1" |
          node -p "JSON.parse(fs.readFileSync(0)).$2 ?? ''" 2> /dev/null || true
      }
      if [ -z "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" ]; then
        request=${CI_OPEN_MERGE_REQUESTS%%,*}
        project=${request%!*}
        branch=
        if [ -n "$request" ]; then
          branch=$(ask "${project//\//%2F}/merge_requests/${request##*!}" target_branch)
        else
          project=$(ask "$CI_PROJECT_ID" 'forked_from_project?.path_with_namespace')
        fi
        CI_MERGE_REQUEST_PROJECT_URL=$CI_SERVER_URL/${project:-$CI_PROJECT_PATH}
        CI_MERGE_REQUEST_TARGET_BRANCH_NAME=${branch:-$CI_DEFAULT_BRANCH}
      fi
      echo "Comparing with $CI_MERGE_REQUEST_TARGET_BRANCH_NAME of $CI_MERGE_REQUEST_PROJECT_URL."
      # Reach that project by the address and the login that the runner used for this one.
      origin=$(git remote get-url origin)
      git config "url.${origin%"$CI_PROJECT_PATH.git"}.insteadOf" "$CI_SERVER_URL/"
    # A fork's own copy of the branch may be old. One that may not read the target has the commit where the request left it.
    - git fetch "$CI_MERGE_REQUEST_PROJECT_URL.git" "refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" || git fetch . "${CI_MERGE_REQUEST_DIFF_BASE_SHA:?Add this project to the job token allowlist of the target.}"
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

# GitLab shows a request's report only if its target has one too. A target has nothing to report.
workspace-baseline:
  image: node:22
  stage: test
  needs: []
  rules:
    - if: $CI_OPEN_MERGE_REQUESTS
      when: never
    - if: $CI_COMMIT_BRANCH && ($CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_REF_PROTECTED == "true")
  variables:
    GIT_STRATEGY: none
  before_script: []
  script:
    - echo '[]' > gl-code-quality-report.json
  artifacts:
    expire_in: never
    reports:
      codequality: gl-code-quality-report.json

# Keeps one merge request open while .agents/workspace.json is out of date. It needs a pipeline schedule, and a
# masked, protected variable WORKSPACE_MINER_TOKEN: an access token with the Developer role and the `api` scope.
workspace-regenerate:
  extends: .workspace-miner
  stage: test
  needs: []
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
