# The first paper. In: token stores and splits. Out: lexicon/sweep.tsv, sweep.svg and hubs.tsv.


rule count_contexts:
    """Give each frequent noun of one side its PPMI context vector."""
    input:
        side_whole_store,
    output:
        directory(f"{RESULTS}/lexicon/work/{{side}}-nouns"),
    log:
        f"{LOGS}/count_contexts/{{side}}.log",
    benchmark:
        f"{LOGS}/count_contexts/{{side}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 5),
        runtime=growing(5, 0.02),
    params:
        compounds=side_compounds,
        window=LEXICON["window"],
        min_count=PAPER_MIN_COUNT,
        code=code("count_contexts"),
    script:
        "../../scripts/count_contexts.py"


rule project_seeds:
    """Describe one split's queries and candidates by their cosines with its seed words."""
    input:
        contexts=expand(rules.count_contexts.output, side=SIDES),
        coverage=rules.cover_dictionary.output[0],
        split=rules.split_pairs.output[0],
    output:
        f"{RESULTS}/lexicon/work/features/{{split}}.npz",
    log:
        f"{LOGS}/project_seeds/{{split}}.log",
    benchmark:
        f"{LOGS}/project_seeds/{{split}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 2),
        runtime=growing(5, 0.02),
    params:
        dictionary=known_translations,
        min_count=PAPER_MIN_COUNT,
        code=code("project_seeds"),
    script:
        "../../scripts/project_seeds.py"


rule score_baselines:
    """Evaluate the raw and the centred features of one split."""
    input:
        rules.project_seeds.output,
    output:
        f"{RESULTS}/lexicon/work/sweep/{{split}}/baselines.json",
    log:
        f"{LOGS}/score_baselines/{{split}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 6),
        runtime=growing(1, 0.005),
    params:
        code=code("score_baselines"),
    script:
        "../../scripts/score_baselines.py"


rule score_sparsification:
    """Sparsify one split's features at one `a`, in both orders, and evaluate them."""
    input:
        rules.project_seeds.output,
    output:
        f"{RESULTS}/lexicon/work/sweep/{{split}}/a={{a}}.json",
    log:
        f"{LOGS}/score_sparsification/{{split}}-{{a}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 10),
        runtime=growing(1, 0.005),
    params:
        code=code("score_sparsification"),
    script:
        "../../scripts/score_sparsification.py"


rule collect_sweep:
    """Gather every split and `a` into one table, and list the worst hubs before and after."""
    input:
        expand(rules.score_baselines.output, split=SPLITS),
        expand(rules.score_sparsification.output, split=SPLITS, a=LEXICON["a_values"]),
    output:
        sweep=report(
            f"{RESULTS}/lexicon/sweep.tsv",
            caption="../report/sweep.rst",
            category="Sparsification",
        ),
        hubs=report(
            f"{RESULTS}/lexicon/hubs.tsv",
            caption="../report/hubs.rst",
            category="Sparsification",
        ),
    log:
        f"{LOGS}/collect_sweep.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600),
        runtime=growing(2),
    params:
        code=code("collect_sweep"),
    script:
        "../../scripts/collect_sweep.py"
