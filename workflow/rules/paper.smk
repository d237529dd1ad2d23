# In: both experiments' tables. Out: their figures, paper/index.html and paper/claims.tsv.


if LEXICON:

    rule draw_sweep:
        """Plot MRR and skewness against `a`, and the worst hubs before and after."""
        input:
            sweep=f"{RESULTS}/lexicon/sweep.tsv",
            hubs=f"{RESULTS}/lexicon/hubs.tsv",
        output:
            sweep=captioned("lexicon/sweep.svg", "sweep-figure", "Sparsification"),
            hubs=captioned("lexicon/hubs.svg", "hubs", "Sparsification"),
        log:
            f"{LOGS}/draw_sweep.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(600),
            runtime=growing(2),
        params:
            notice=notice(*(LEXICON[side] for side in SIDES)),
            code=code("draw_sweep"),
        script:
            "../../scripts/draw_sweep.py"


if SYNONYMS:

    rule draw_experiments:
        """Write the second paper's figures and tables as files."""
        input:
            f"{RESULTS}/synonyms/experiments.json",
        output:
            **{
                Path(file).stem: captioned(
                    f"synonyms/experiments/{file}", Path(file).stem, "Skip-gram experiments"
                )
                for file in EXPERIMENT_FILES
            },
        log:
            f"{LOGS}/draw_experiments.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(600),
            runtime=growing(2),
        params:
            notice=notice(SYNONYMS["corpus"]),
            code=code("draw_experiments"),
        script:
            "../../scripts/draw_experiments.py"


rule write_paper:
    """Set the measured tables and figures beside the published ones, and judge each claim."""
    input:
        unpack(paper_inputs),
    output:
        page=captioned("paper/index.html", "paper", "Reproduction"),
        claims=captioned("paper/claims.tsv", "claims", "Reproduction"),
    log:
        f"{LOGS}/write_paper.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 0.5),
        runtime=growing(10, 0.001),
    params:
        settings=SETTINGS,
        notices={branch: notice(*corpora) for branch, corpora in PAPER_CORPORA.items()},
        own_files=paper_own_files,
        stamp=lambda wildcards: stamp_of(*PAPER_KEYS),
        code=code("write_paper"),
    script:
        "../../scripts/write_paper.py"
