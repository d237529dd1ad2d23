# In: token stores and coverage.tsv. Out: lexicon/work/ranked.tsv, and the evidence behind it.

WORK = f"{RESULTS}/lexicon/work"
STORES = [store_of(f"lexicon.{side}") for side in SIDES]
CATALOGUES = [f"{WORK}/{side}-terms" for side in SIDES]
ALIGNED = {"segments": f"{WORK}/aligned.npy", "votes": f"{WORK}/votes"}
MATERIALS = {
    "stores": STORES,
    "catalogues": CATALOGUES,
    "contexts": [f"{WORK}/{side}-contexts" for side in SIDES],
    "comparison": f"{WORK}/comparison",
    "coverage": rules.cover_dictionary.output[0],
}


rule catalogue_side:
    """Mine one side's terms."""
    input:
        store=side_store,
        coverage=MATERIALS["coverage"],
        queries=lambda wildcards: files_of("lexicon.queries") if wildcards.side == "source" else [],
        votes=lambda wildcards: ALIGNED["votes"] if wildcards.side == "target" else [],
    output:
        directory(f"{WORK}/{{side}}-terms"),
    log:
        f"{LOGS}/catalogue_side/{{side}}.log",
    benchmark:
        f"{LOGS}/catalogue_side/{{side}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 8),
        runtime=growing(5, 0.05),
    params:
        stamp=lambda wildcards: wildcards.side == "source" and stamp_of("lexicon.queries"),
        compounds=side_compounds,
        min_count=LEXICON["min_count"],
        code=code("catalogue_side"),
    script:
        "../../scripts/catalogue_side.py"


rule align_text:
    """Find the translated text, align its words, and see what each source term is linked to."""
    input:
        stores=STORES,
        catalogue=CATALOGUES[0],
    output:
        segments=ALIGNED["segments"],
        votes=directory(ALIGNED["votes"]),
    log:
        f"{LOGS}/align_text.log",
    benchmark:
        f"{LOGS}/align_text.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 25),
        runtime=growing(5, 0.05),
    params:
        code=code("align_text"),
    script:
        "../../scripts/align_text.py"


rule describe_surroundings:
    """Describe one side's terms by their contexts."""
    input:
        store=side_store,
        catalogue=f"{WORK}/{{side}}-terms",
    output:
        directory(f"{WORK}/{{side}}-contexts"),
    log:
        f"{LOGS}/describe_surroundings/{{side}}.log",
    benchmark:
        f"{LOGS}/describe_surroundings/{{side}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1200, 8),
        runtime=growing(5, 0.05),
    params:
        seed=SEED,
        code=code("describe_surroundings"),
    script:
        "../../scripts/describe_surroundings.py"


rule compare_terms:
    """Find the terms that sound alike, or that the encoder takes to mean the same."""
    input:
        **ALIGNED,
        catalogues=CATALOGUES,
        encoded=[file for catalogue in CATALOGUES for file in encoded(catalogue)],
    output:
        directory(MATERIALS["comparison"]),
    log:
        f"{LOGS}/compare_terms.log",
    benchmark:
        f"{LOGS}/compare_terms.tsv"
    conda:
        ENVIRONMENT
    threads: 4 if ENCODER else 1
    resources:
        mem_mb=growing(1000, 16),
        runtime=growing(5, 0.05),
    params:
        code=code("compare_terms"),
    script:
        "../../scripts/compare_terms.py"


rule translate_terms:
    """Rank ten translations for each query, each with the chance that it is right."""
    input:
        **MATERIALS,
        queries=lambda wildcards: files_of("lexicon.queries"),
        decisions=lambda wildcards: files_of("lexicon.decisions"),
    output:
        f"{WORK}/ranked.tsv",
    log:
        f"{LOGS}/translate_terms.log",
    benchmark:
        f"{LOGS}/translate_terms.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 3),
        runtime=growing(5, 0.05),
    params:
        stamp=lambda wildcards: stamp_of("lexicon.queries", "lexicon.decisions"),
        languages=[CORPORA[LEXICON[side]]["language"] for side in SIDES],
        seed=SEED,
        code=code("translate_terms"),
    script:
        "../../scripts/translate_terms.py"
