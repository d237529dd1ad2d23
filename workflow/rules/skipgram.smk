# The second paper. In: a token store and known pairs. Out: synonyms/vectors.bin, experiments.json.

if SYNONYMS["vectors"]:

    rule import_vectors:
        """Take the user's own vectors in place of training."""
        input:
            lambda wildcards: files_of("synonyms.vectors"),
        output:
            VECTORS,
        log:
            f"{LOGS}/import_vectors.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(600, 6),
            runtime=growing(5, 0.002),
        params:
            stamp=lambda wildcards: stamp_of("synonyms.vectors"),
            code=code("import_vectors"),
        script:
            "../../scripts/import_vectors.py"

else:

    rule train_skipgram:
        """Train skip-gram vectors with the second paper's settings."""
        input:
            whole_store_of("synonyms.corpus"),
        output:
            VECTORS,
        log:
            f"{LOGS}/train_skipgram.log",
        benchmark:
            f"{LOGS}/train_skipgram.tsv"
        conda:
            ENVIRONMENT
        threads: 8
        resources:
            mem_mb=growing(800, 2),
            runtime=growing(10, 0.03 * SYNONYMS["epochs"]),
        params:
            limits={key: SYNONYMS[key] for key in ("min_count", "max_count")},
            training={key: SYNONYMS[key] for key in ("trainer", "epochs")},
            seed=SEED,
            code=code("train_skipgram"),
        script:
            "../../scripts/train_skipgram.py"


rule run_experiments:
    """Run the second paper's two experiments and their controls."""
    input:
        store=whole_store_of("synonyms.corpus"),
        vectors=VECTORS,
        pairs=known_pairs,
    output:
        report(
            f"{RESULTS}/synonyms/experiments.json",
            caption="../report/experiments.rst",
            category="Skip-gram experiments",
        ),
    log:
        f"{LOGS}/run_experiments.log",
    benchmark:
        f"{LOGS}/run_experiments.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(800, 2),
        runtime=growing(15),
    params:
        stamp=lambda wildcards: stamp_of("synonyms.pairs"),
        seed=SEED,
        code=code("run_experiments"),
    script:
        "../../scripts/run_experiments.py"
