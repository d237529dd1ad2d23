# In: every output that the config asks for. Out: index.html.


# Each run ends by rewriting the page; this rule lets it be a target and an input.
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
