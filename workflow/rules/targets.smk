# What users ask for by name.

SPLIT_PAIRS = (
    under("lexicon", "coverage.tsv", *(f"splits/{n}.tsv" for n in SPLITS)) if LEXICON else []
)
GLOSSARY, SYNONYM_LISTS = [], []
if LEXICON:
    GLOSSARY = under("lexicon", "glossary.tsv", "evaluation.tsv") + SPLIT_PAIRS
    GLOSSARY += HANDED_OVER["lexicon"]
if SYNONYMS:
    SYNONYM_LISTS = under("synonyms", "vectors.bin", "synonyms.tsv") + HANDED_OVER["synonyms"]
    SYNONYM_LISTS += under("synonyms", "evaluation.tsv") if HAS_PAIRS else []
PAPER = under("paper", "index.html", "claims.tsv")

PRODUCTS = TERM_LISTS + GLOSSARY + SYNONYM_LISTS
PAPERS = [
    *(SWEEP if HAS_DICTIONARY else []),
    *(EXPERIMENTS if HAS_PAIRS else []),
    *(PAPER if HAS_DICTIONARY or HAS_PAIRS else []),
]
EVERYTHING = PRODUCTS + (PAPERS if SETTINGS["experiments"] else [])


rule sweep:
    """Run the sparsification experiment."""
    input:
        needs("lexicon", SWEEP + SPLIT_PAIRS),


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
