# In: both experiments' tables. Out: their figures, paper/index.html and paper/claims.tsv.

# The corpora and the other inputs of each paper that the config allows.
PAPER_CORPORA, PAPER_KEYS = {}, []
if HAS_DICTIONARY:
    PAPER_CORPORA["lexicon"] = [LEXICON[side] for side in SIDES]
    PAPER_KEYS += ["lexicon.dictionary"]
if HAS_PAIRS:
    PAPER_CORPORA["synonyms"] = [SYNONYMS["corpus"]]
    PAPER_KEYS += [f"synonyms.{key}" for key in ("pairs", "vectors") if SYNONYMS[key]]
PAPER_CORPUS_NAMES = list(dict.fromkeys(sum(PAPER_CORPORA.values(), [])))
PAPER_KEYS += [f"corpora.{name}.paths" for name in PAPER_CORPUS_NAMES]


def paper_inputs(wildcards):
    if not PAPER_CORPORA:
        sys.exit(f"{ERROR_MARK}The reproduction needs lexicon.dictionary, or synonyms.pairs.")
    files = {key: files_of(key) for key in PAPER_KEYS} | {"evaluations": evaluations()}
    if HAS_DICTIONARY:
        files["lexicon"] = SWEEP + under("lexicon", "coverage.tsv")
        files["lexicon_stores"] = [whole_store_of(f"lexicon.{side}") for side in SIDES]
    if HAS_PAIRS:
        files["synonyms"] = EXPERIMENTS
        files["synonyms_stores"] = [whole_store_of("synonyms.corpus")]
    return files


def evaluations():
    """The products' tables of methods. A run for the papers alone does not begin the products."""
    asked = workflow.dag_settings
    whole = not asked.target_jobs and set(asked.targets) <= {"all", "default", INDEX}
    files = [f"{RESULTS}/{branch}/evaluation.tsv" for branch in PAPER_CORPORA]
    return [file for file in files if SETTINGS["experiments"] and (whole or Path(file).exists())]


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
        sources={key: named_by(key) for key in PAPER_KEYS},
        stamp=lambda wildcards: stamp_of(*PAPER_KEYS),
        code=code("write_paper"),
    script:
        "../../scripts/write_paper.py"
