# In: catalogues, context vectors and splits. Out: lexicon/evaluation.tsv and calibration.tsv.


rule evaluate_glossary:
    """Learn from each split's seed pairs, and translate its test terms."""
    input:
        **MATERIALS,
        splits=expand(rules.split_pairs.output, split=SPLITS),
    output:
        f"{WORK}/evaluation/glossary.json",
    log:
        f"{LOGS}/evaluate_glossary.log",
    benchmark:
        f"{LOGS}/evaluate_glossary.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 3),
        runtime=growing(10, 0.05),
    params:
        seed=SEED,
        code=code("evaluate_glossary"),
    script:
        "../../scripts/evaluate_glossary.py"


rule collect_evaluation:
    """Gather every method and split into one table, and set confidence against accuracy."""
    input:
        rules.evaluate_glossary.output,
        expand(rules.compare_reducers.output, split=SPLITS if SETTINGS["experiments"] else []),
        expand(rules.evaluate_baseline.output, split=SPLITS if LEXICON["skipgram_baseline"] else []),
    output:
        evaluation=captioned("lexicon/evaluation.tsv", "evaluation", "Glossary"),
        calibration=captioned("lexicon/calibration.tsv", "calibration", "Glossary"),
    log:
        f"{LOGS}/collect_evaluation.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600),
        runtime=growing(2),
    params:
        code=code("collect_evaluation"),
    script:
        "../../scripts/collect_evaluation.py"
