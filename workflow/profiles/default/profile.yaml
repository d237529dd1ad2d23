# Used unless --workflow-profile names another, and together with any --profile.
rerun-incomplete: true  # the same command finishes an interrupted run
