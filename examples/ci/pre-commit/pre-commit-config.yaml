# Add to .pre-commit-config.yaml.
repos:
  # EDIT: the git URL of workspace-miner, and below it a commit or a tag.
  - repo: https://example.invalid/workspace-miner.git
    rev: REVISION
    hooks:
      - id: workspace-miner
