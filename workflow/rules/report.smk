# In: both branches' tables. Out: their figures, paper/index.html, paper/claims.tsv and index.html.


include: "report_common.smk"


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
            notice=notice(*PAPER_CORPORA["lexicon"]),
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
        sources={key: named_by(key) for key in PAPER_KEYS},
        stamp=lambda wildcards: stamp_of(*PAPER_KEYS),
        code=code("write_paper"),
    script:
        "../../scripts/write_paper.py"


# Handlers do not run in a workflow that is used as a module, so `all` has a rule for the index.
rule write_index:
    """Write the page that sums up a run and links to its outputs."""
    input:
        EVERYTHING,
    output:
        INDEX,
    log:
        f"{LOGS}/write_index.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600),
        runtime=growing(2),
    params:
        settings=SETTINGS,
        notice=notice(*CORPORA),
        code=code("write_index"),
    script:
        "../../scripts/write_index.py"
