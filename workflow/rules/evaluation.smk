# In: catalogues, context vectors and splits. Out: lexicon/evaluation.tsv and calibration.tsv.


rule evaluate_glossary:
    """Learn from one split's seed pairs, and translate its test terms."""
    input:
        catalogues=CATALOGUES,
        coverage=rules.cover_dictionary.output[0],
        split=rules.split_pairs.output[0],
    output:
        f"{RESULTS}/lexicon/work/evaluation/{{split}}/glossary.json",
    log:
        f"{LOGS}/evaluate_glossary/{{split}}.log",
    benchmark:
        f"{LOGS}/evaluate_glossary/{{split}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 3),
        runtime=growing(5, 0.01),
    params:
        seed=SEED,
        code=code("evaluate_glossary"),
    script:
        "../../scripts/evaluate_glossary.py"


rule compare_reducers:
    """Evaluate the paper's methods and the later hub reducers on one split."""
    input:
        contexts=expand(rules.count_contexts.output, side=SIDES),
        coverage=rules.cover_dictionary.output[0],
        split=rules.split_pairs.output[0],
    output:
        f"{RESULTS}/lexicon/work/evaluation/{{split}}/reducers.json",
    log:
        f"{LOGS}/compare_reducers/{{split}}.log",
    benchmark:
        f"{LOGS}/compare_reducers/{{split}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 6),
        runtime=growing(5, 0.05),
    params:
        code=code("compare_reducers"),
    script:
        "../../scripts/compare_reducers.py"


rule train_baseline:
    """Train one side's skip-gram vectors for the usual recipe."""
    input:
        side_store,
    output:
        f"{RESULTS}/lexicon/work/{{side}}-skipgram.npz",
    log:
        f"{LOGS}/train_baseline/{{side}}.log",
    benchmark:
        f"{LOGS}/train_baseline/{{side}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1  # so that the table repeats exactly
    resources:
        mem_mb=growing(1000, 5),
        runtime=growing(10, 0.3),
    params:
        training={"min_count": LEXICON["min_count"], "seed": SEED},
        compounds=side_compounds,
        code=code("train_baseline"),
    script:
        "../../scripts/train_baseline.py"


rule evaluate_baseline:
    """Evaluate skip-gram with Procrustes and CSLS on one split."""
    input:
        vectors=expand(rules.train_baseline.output, side=SIDES),
        coverage=rules.cover_dictionary.output[0],
        split=rules.split_pairs.output[0],
    output:
        f"{RESULTS}/lexicon/work/evaluation/{{split}}/skipgram.json",
    log:
        f"{LOGS}/evaluate_baseline/{{split}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 4),
        runtime=growing(5, 0.05),
    params:
        code=code("evaluate_baseline"),
    script:
        "../../scripts/evaluate_baseline.py"


rule collect_evaluation:
    """Gather every method and split into one table, and set confidence against accuracy."""
    input:
        expand(rules.evaluate_glossary.output, split=SPLITS),
        expand(rules.compare_reducers.output, split=SPLITS),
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
