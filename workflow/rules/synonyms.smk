# In: a token store and any known pairs. Out: synonyms/work/ranked.tsv and evaluation.tsv.

SYNONYM_STORE = store_of("synonyms.corpus")
ENCODED_WORDS = encoded(f"{RESULTS}/synonyms/work/terms")


rule catalogue_words:
    """Mine the frequent content words and compounds, and their rare variants."""
    input:
        store=SYNONYM_STORE,
        queries=lambda wildcards: files_of("synonyms.queries"),
    output:
        directory(f"{RESULTS}/synonyms/work/terms"),
    log:
        f"{LOGS}/catalogue_words.log",
    benchmark:
        f"{LOGS}/catalogue_words.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(2000, 3),
        runtime=growing(5, 0.05),
    params:
        stamp=lambda wildcards: stamp_of("synonyms.queries"),
        compounds=CORPORA[SYNONYMS["corpus"]]["compounds"],
        min_count=SYNONYMS["min_count"],
        code=code("catalogue_words"),
    script:
        "../../scripts/catalogue_words.py"


rule shortlist_synonyms:
    """Find each term's likely synonyms, and what the corpus says about them."""
    input:
        store=SYNONYM_STORE,
        catalogue=rules.catalogue_words.output[0],
        own_vectors=[VECTORS] if SYNONYMS["vectors"] else [],
        encoded=ENCODED_WORDS,
    output:
        directory(f"{RESULTS}/synonyms/work/evidence"),
    log:
        f"{LOGS}/shortlist_synonyms.log",
    benchmark:
        f"{LOGS}/shortlist_synonyms.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 1.5),
        runtime=growing(5, 0.01),
    params:
        seed=SEED,
        code=code("shortlist_synonyms"),
    script:
        "../../scripts/shortlist_synonyms.py"


rule rank_synonyms:
    """Rank ten synonyms for each query, learning from any known pairs and decisions."""
    input:
        store=SYNONYM_STORE,
        catalogue=rules.catalogue_words.output[0],
        evidence=rules.shortlist_synonyms.output[0],
        pairs=lambda wildcards: files_of("synonyms.pairs"),
        queries=lambda wildcards: files_of("synonyms.queries"),
        decisions=lambda wildcards: files_of("synonyms.decisions"),
    output:
        table=f"{RESULTS}/synonyms/work/ranked.tsv",
    log:
        f"{LOGS}/rank_synonyms.log",
    benchmark:
        f"{LOGS}/rank_synonyms.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 1.2),
        runtime=growing(5, 0.005),
    params:
        stamp=lambda wildcards: stamp_of("synonyms.pairs", "synonyms.queries", "synonyms.decisions"),
        seed=SEED,
        code=code("rank_synonyms"),
    script:
        "../../scripts/rank_synonyms.py"


rule evaluate_synonyms:
    """Measure the ranker, with and without pairs, on held-out words."""
    input:
        store=SYNONYM_STORE,
        catalogue=rules.catalogue_words.output[0],
        evidence=rules.shortlist_synonyms.output[0],
        vectors=VECTORS,
        encoded=ENCODED_WORDS,
        pairs=known_pairs,
    output:
        captioned("synonyms/evaluation.tsv", "synonym-evaluation", "Synonyms"),
    log:
        f"{LOGS}/evaluate_synonyms.log",
    benchmark:
        f"{LOGS}/evaluate_synonyms.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 1.2),
        runtime=growing(5, 0.005),
    params:
        stamp=lambda wildcards: stamp_of("synonyms.pairs"),
        seed=SEED,
        experiments=SETTINGS["experiments"],
        code=code("evaluate_synonyms"),
    script:
        "../../scripts/evaluate_synonyms.py"
