# In: context vectors and splits. Out: the baselines' rows of lexicon/evaluation.tsv.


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
        side_whole_store,
    output:
        directory(f"{RESULTS}/lexicon/work/{{side}}-skipgram"),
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
        training={"min_count": PAPER_MIN_COUNT, "seed": SEED},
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
