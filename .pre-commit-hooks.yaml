- id: workspace-miner
  name: Check the staged change against history
  description: Stops a commit that changes a fragile file without the files that change with it.
  language: node
  entry: workspace-miner check --staged
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  # Shows warnings too, which do not stop the commit.
  verbose: true
