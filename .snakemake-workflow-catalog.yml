usage:
  mandatory-flags:
    desc: >-
      No flags are needed, but the workflow imports its own library: first run `pip install .` in
      a clone, in the environment that runs Snakemake. See docs/install.md.
    flags: ""
  software-stack-deployment:
    conda: true
    singularity: false
    singularity+conda: false
  report: true
