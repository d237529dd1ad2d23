# Used unless --workflow-profile names another. It sets nothing that a cluster's profile would.
scheduler: greedy  # the default starts a solver for each of many short jobs
rerun-incomplete: true
