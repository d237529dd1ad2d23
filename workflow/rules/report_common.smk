# What the rules of report.smk and the end of each run need to know.

# The corpora and the other inputs of each paper that the config allows.
PAPER_CORPORA, PAPER_KEYS = {}, []
if LEXICON:
    PAPER_CORPORA["lexicon"] = [LEXICON[side] for side in SIDES]
    PAPER_KEYS += ["lexicon.dictionary"]
if HAS_PAIRS:
    PAPER_CORPORA["synonyms"] = [SYNONYMS["corpus"]]
    PAPER_KEYS += [f"synonyms.{key}" for key in ("pairs", "vectors") if SYNONYMS[key]]
PAPER_CORPUS_NAMES = list(dict.fromkeys(sum(PAPER_CORPORA.values(), [])))
PAPER_KEYS += [f"corpora.{name}.paths" for name in PAPER_CORPUS_NAMES]


def refresh_index():
    """After any run, even a failed one, describe what is current. It builds nothing."""
    from hubless.report.overview import write_overview

    if Path(RESULTS).is_dir():
        write_overview(INDEX, SETTINGS, notice(*CORPORA))


def paper_inputs(wildcards):
    if not PAPER_CORPORA:
        sys.exit(f"{ERROR_MARK}The reproduction needs a `lexicon` block, or synonyms.pairs.")
    stats = [f"{RESULTS}/corpora/{name}/stats.json" for name in PAPER_CORPUS_NAMES]
    return {key: files_of(key) for key in PAPER_KEYS} | {
        "corpora": stats + [str(Path(file).with_name("store")) for file in stats],
        "lexicon": [*SWEEP, f"{RESULTS}/lexicon/coverage.tsv"] if LEXICON else [],
        "synonyms": EXPERIMENTS if HAS_PAIRS else [],
    }
