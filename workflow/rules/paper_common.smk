# What the papers' page needs of the config and of the other stages.

# The corpora and the other inputs of each paper that the config allows.
PAPER_CORPORA, PAPER_KEYS = {}, []
if HAS_DICTIONARY:
    PAPER_CORPORA["lexicon"] = [LEXICON[side] for side in SIDES]
    PAPER_KEYS += ["lexicon.dictionary"]
if HAS_PAIRS:
    PAPER_CORPORA["synonyms"] = [SYNONYMS["corpus"]]
    PAPER_KEYS += [f"synonyms.{key}" for key in ("pairs", "vectors") if SYNONYMS[key]]
PAPER_PATHS = {f"corpora.{name}.paths": name for names in PAPER_CORPORA.values() for name in names}


def paper_inputs(wildcards):
    if not PAPER_CORPORA:
        sys.exit(f"{ERROR_MARK}The reproduction needs lexicon.dictionary, or synonyms.pairs.")
    files = {key: made_files(key) for key in [*PAPER_KEYS, *PAPER_PATHS]}
    files["evaluations"] = evaluations()
    if HAS_DICTIONARY:
        files["lexicon"] = SWEEP + under("lexicon", "coverage.tsv")
        files["lexicon_stores"] = [whole_store_of(f"lexicon.{side}") for side in SIDES]
    if HAS_PAIRS:
        files["synonyms"] = EXPERIMENTS
        files["synonyms_stores"] = [whole_store_of("synonyms.corpus")]
    return files


def paper_own_files(wildcards):
    """The user's files behind each key, whose digests the page gives."""
    word_lists = {key: own_files(key) for key in PAPER_KEYS}
    return word_lists | {key: list(listing_of(name).names) for key, name in PAPER_PATHS.items()}


def evaluations():
    """The products' tables of methods. A run for the papers alone does not begin the products."""
    asked = workflow.dag_settings
    whole = not asked.target_jobs and set(asked.targets) <= {"all", "default", INDEX}
    files = [f"{RESULTS}/{branch}/evaluation.tsv" for branch in PAPER_CORPORA]
    return [file for file in files if SETTINGS["experiments"] and (whole or Path(file).exists())]
