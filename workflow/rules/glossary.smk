# In: token stores, coverage.tsv and splits. Out: lexicon/glossary.tsv, its review page and exports.

STORES = [store_of(f"lexicon.{side}") for side in SIDES]
CATALOGUES = [f"{RESULTS}/lexicon/work/{side}-terms" for side in SIDES]


rule catalogue_side:
    """Mine one side's terms, and describe each by its contexts."""
    input:
        store=side_store,
        coverage=rules.cover_dictionary.output[0],
        queries=lambda wildcards: files_of("lexicon.queries") if wildcards.side == "source" else [],
    output:
        directory(f"{RESULTS}/lexicon/work/{{side}}-terms"),
    log:
        f"{LOGS}/catalogue_side/{{side}}.log",
    benchmark:
        f"{LOGS}/catalogue_side/{{side}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1200, 8),
        runtime=growing(5, 0.05),
    params:
        stamp=lambda wildcards: wildcards.side == "source" and stamp_of("lexicon.queries"),
        compounds=side_compounds,
        min_count=PAPER_MIN_COUNT,
        seed=SEED,
        code=code("catalogue_side"),
    script:
        "../../scripts/catalogue_side.py"


rule translate_terms:
    """Rank ten translations for each query, each with the chance that it is right."""
    input:
        stores=STORES,
        catalogues=CATALOGUES,
        coverage=rules.cover_dictionary.output[0],
        queries=lambda wildcards: files_of("lexicon.queries"),
        decisions=lambda wildcards: files_of("lexicon.decisions"),
    output:
        table=f"{RESULTS}/lexicon/work/ranked.tsv",
    log:
        f"{LOGS}/translate_terms.log",
    benchmark:
        f"{LOGS}/translate_terms.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1200, 2.2),
        runtime=growing(5, 0.01),
    params:
        stamp=lambda wildcards: stamp_of("lexicon.queries", "lexicon.decisions"),
        seed=SEED,
        code=code("translate_terms"),
    script:
        "../../scripts/translate_terms.py"
