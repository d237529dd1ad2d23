# In: both branches' tables. Out: their figures, paper/index.html, paper/claims.tsv and index.html.


include: "report_common.smk"


# Handlers do not run in a workflow that is used as a module, so `all` has a rule for the index.
rule write_index:
    """Write the page that sums up a run and links to its outputs."""
    input:
        EVERYTHING,
    output:
        INDEX,
    log:
        f"{LOGS}/write_index.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600),
        runtime=growing(2),
    params:
        settings=SETTINGS,
        notice=notice(*CORPORA),
        code=code("write_index"),
    script:
        "../../scripts/write_index.py"
