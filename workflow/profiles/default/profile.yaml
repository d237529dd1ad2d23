# Used unless --workflow-profile names another, and together with any --profile.
rerun-incomplete: true  # the same command finishes an interrupted run
scheduler: greedy  # the default solver has no build for Apple's processors
