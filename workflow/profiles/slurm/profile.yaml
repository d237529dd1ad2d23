# hubless run --workflow-profile slurm --default-resources slurm_account=A slurm_partition=P
executor: slurm
jobs: 100  # queued or running at once
cores: 8  # the most that one SLURM job asks for
local-cores: 2  # on the login node: downloads and the index page
latency-wait: 60  # seconds for an output to appear on a shared file system
retries: 2  # each with more memory and time
rerun-incomplete: true
scheduler: greedy

# Jobs of a few seconds share a SLURM job.
groups:
  split_pairs: splits
  score_baselines: scores
  score_sparsification: scores
  collect_sweep: sweep
  draw_sweep: sweep
group-components:
  splits: 100
  scores: 28

# The plugin runs a group's jobs one after another. Giving each the group's only `turn` makes the
# request match: one core, and the sum of their times.
resources:
  turn: 1
set-resource-scopes:
  turn: local
set-resources:
  split_pairs: {turn: 1}
  score_baselines: {turn: 1}
  score_sparsification: {turn: 1}
