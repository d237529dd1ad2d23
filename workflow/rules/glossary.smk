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
        min_count=LEXICON["min_count"],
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
        table=captioned("lexicon/glossary.tsv", "glossary", "Glossary"),
        unanswered=f"{RESULTS}/lexicon/unanswered.tsv",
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


rule review_glossary:
    """Write the page on which to accept or reject each translation."""
    input:
        table=rules.translate_terms.output.table,
        unanswered=rules.translate_terms.output.unanswered,
        stores=STORES,
        catalogues=CATALOGUES,
        decisions=lambda wildcards: files_of("lexicon.decisions"),
    output:
        f"{RESULTS}/lexicon/review.html",
    log:
        f"{LOGS}/review_glossary.log",
    benchmark:
        f"{LOGS}/review_glossary.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 2),
        runtime=growing(5, 0.005),
    params:
        wording={
            "title": f"Glossary: {LEXICON['source']} to {LEXICON['target']}",
            "measure": "confidence",
            "config_key": "lexicon.decisions",
            "notice": notice(*(LEXICON[side] for side in SIDES)),
        },
        code=code("build_review"),
    script:
        "../../scripts/build_review.py"


rule export_glossary:
    """Write the confident translations as xlsx, TBX and two columns."""
    input:
        rules.translate_terms.output.table,
    output:
        xlsx=f"{RESULTS}/lexicon/glossary.xlsx",
        tbx=f"{RESULTS}/lexicon/glossary.tbx",
        two_columns=f"{RESULTS}/lexicon/glossary.utf8",
        left_out=f"{RESULTS}/lexicon/left-out.tsv",
    log:
        f"{LOGS}/export_glossary.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 15),
        runtime=growing(5, 0.02),
    params:
        export={
            "min_confidence": LEXICON["min_confidence"],
            "languages": [CORPORA[LEXICON[side]]["language"] for side in SIDES],
            "headers": ["source", "rank", "target", "confidence"],
        },
        code=code("export_suggestions"),
    script:
        "../../scripts/export_suggestions.py"
