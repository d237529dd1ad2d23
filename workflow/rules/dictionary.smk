# In: both token stores and the dictionary. Out: lexicon/coverage.tsv and lexicon/splits/K.tsv.

SPLITS = range(LEXICON["splits"])


rule cover_dictionary:
    """Find each dictionary entry in the corpora, or say why it cannot be used."""
    input:
        dictionary=lambda wildcards: files_of("lexicon.dictionary"),
        stores=[whole_store_of("lexicon.source"), whole_store_of("lexicon.target")],
    output:
        report(
            f"{RESULTS}/lexicon/coverage.tsv",
            caption="../report/coverage.rst",
            category="Glossary",
        ),
    log:
        f"{LOGS}/cover_dictionary.log",
    benchmark:
        f"{LOGS}/cover_dictionary.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 2),
        runtime=growing(5, 0.01),
    params:
        stamp=lambda wildcards: stamp_of("lexicon.dictionary"),
        direction=[LEXICON[side] for side in SIDES],  # Snakemake overlooks the order of inputs
        min_count=LEXICON["min_count"],
        columns=LEXICON["columns"],
        code=code("cover_dictionary"),
    script:
        "../../scripts/cover_dictionary.py"


rule split_pairs:
    """Split the usable pairs at random into seed, dev and test parts."""
    input:
        rules.cover_dictionary.output,
    output:
        f"{RESULTS}/lexicon/splits/{{split}}.tsv",
    log:
        f"{LOGS}/split_pairs/{{split}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 20),
        runtime=growing(2),
    params:
        seed=SEED,
        code=code("split_pairs"),
    script:
        "../../scripts/split_pairs.py"
