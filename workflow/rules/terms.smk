# In: a token store. Out: corpora/NAME/terms.tsv.

TERM_LISTS = [f"{RESULTS}/corpora/{corpus}/terms.tsv" for corpus in CORPORA]


rule list_terms:
    """List a corpus's terms, with those of its field first."""
    input:
        store=f"{RESULTS}/corpora/{{corpus}}/store",
    output:
        f"{RESULTS}/corpora/{{corpus}}/terms.tsv",
    log:
        f"{LOGS}/list_terms/{{corpus}}.log",
    benchmark:
        f"{LOGS}/list_terms/{{corpus}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1200, 8),
        runtime=growing(5, 0.05),
    params:
        compounds=lambda wildcards: CORPORA[wildcards.corpus]["compounds"],
        min_count=min_count_of,
        code=code("list_terms"),
    script:
        "../../scripts/list_terms.py"


rule terms:
    """List each corpus's terms."""
    input:
        TERM_LISTS,
