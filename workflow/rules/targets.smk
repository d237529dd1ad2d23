# What users ask for by name.
from hubless.report.outputs import EXPERIMENT_FILES, PUBLISHED

HAS_PAIRS = bool(SYNONYMS and SYNONYMS["pairs"])
INDEX = f"{RESULTS}/index.html"
SWEEP = under("lexicon", "sweep.tsv", "hubs.tsv", "sweep.svg", "hubs.svg")
GLOSSARY = under("lexicon", "glossary.tsv", "evaluation.tsv", *PUBLISHED["lexicon"])
EXPERIMENTS = under("synonyms", "vectors.bin", "experiments.json")
EXPERIMENTS += under("synonyms/experiments", *EXPERIMENT_FILES)
SYNONYM_LISTS = under("synonyms", "vectors.bin", "synonyms.tsv", *PUBLISHED["synonyms"])
SYNONYM_LISTS += under("synonyms", "evaluation.tsv") if HAS_PAIRS else []
PAPER = under("paper", "index.html", "claims.tsv")
EVERYTHING = [
    *(GLOSSARY + SWEEP if LEXICON else []),
    *(SYNONYM_LISTS if SYNONYMS else []),
    *(EXPERIMENTS if HAS_PAIRS else []),
    *(PAPER if LEXICON or HAS_PAIRS else []),
]


rule sweep:
    """Run the sparsification experiment."""
    input:
        needs("lexicon", SWEEP),


rule glossary:
    """Suggest translations, and measure how often they are right."""
    input:
        needs("lexicon", GLOSSARY),


rule synonym_experiments:
    """Run the skip-gram experiments."""
    name:
        "synonym-experiments"
    input:
        needs("synonyms", EXPERIMENTS),


rule synonyms:
    """Suggest synonyms."""
    input:
        needs("synonyms", SYNONYM_LISTS),


rule reproduce_paper:
    """Reproduce both papers on the config's data."""
    name:
        "reproduce-paper"
    input:
        PAPER,
