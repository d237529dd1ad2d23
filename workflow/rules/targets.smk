# What users ask for by name.

SWEEP = [f"{RESULTS}/lexicon/{file}" for file in ("sweep.tsv", "hubs.tsv")]
EXPERIMENTS = [VECTORS, f"{RESULTS}/synonyms/experiments.json"]


rule all:
    """Build everything that the config asks for."""
    input:
        SWEEP if LEXICON else [],


rule sweep:
    """Run the sparsification experiment."""
    input:
        needs("lexicon", SWEEP),


rule synonym_experiments:
    """Run the skip-gram experiments."""
    name:
        "synonym-experiments"
    input:
        needs("synonyms", EXPERIMENTS),
