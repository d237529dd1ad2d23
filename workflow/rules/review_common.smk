# What the rules of review.smk, the targets and the start of each run need to know.
from hubless.formats.exports import ANALYSER_FILES


def side_tables(branch):
    """What both products write beside their exports."""
    return {
        "unanswered": f"{RESULTS}/{branch}/unanswered.tsv",
        "left_out": f"{RESULTS}/{branch}/left-out.tsv",
        "disagreements": f"{RESULTS}/{branch}/disagreements.tsv",
        "summary": f"{RESULTS}/{branch}/summary.json",
    }


HANDED_OVER = {
    branch: under(branch, "review.html", *files) + [*side_tables(branch).values()]
    for branch, files in {
        "lexicon": ["glossary.tsv", "glossary.xlsx", "glossary.tbx", "glossary.utf8"],
        "synonyms": ["synonyms.tsv", "synonyms.xlsx", "solr.txt", "sudachi.txt", *ANALYSER_FILES],
    }.items()
}


def made_by_some_rule(file):
    return [file] if any(rule.is_producer(file) for rule in workflow.rules) else []


def glossary_parts(wildcards):
    return {
        "ranked": f"{RESULTS}/lexicon/work/ranked.tsv",
        "stores": [store_of(f"lexicon.{side}") for side in SIDES],
        "catalogues": [f"{RESULTS}/lexicon/work/{side}-terms" for side in SIDES],
        "word_list": under("lexicon", "coverage.tsv"),
        "decisions": files_of("lexicon.decisions"),
        "aligned": made_by_some_rule(f"{RESULTS}/lexicon/work/aligned.npy"),
    }


def synonym_parts(wildcards):
    return {
        "ranked": f"{RESULTS}/synonyms/work/ranked.tsv",
        "stores": [store_of("synonyms.corpus")],
        "catalogues": under("synonyms", "work/terms"),
        "word_list": files_of("synonyms.pairs"),
        "decisions": files_of("synonyms.decisions"),
        "aligned": [],
    }


def settling_settings(block):
    return {key: block[key] for key in ("merge", "min_confidence", "queries")}


def check_decisions():
    """Read the user's decisions before any job starts, so that a bad file wastes no time."""
    from hubless.terms.decided import check_files, subject_of

    subjects = {}
    if LEXICON:
        languages = [CORPORA[LEXICON[side]]["language"] for side in SIDES]
        subjects["lexicon.decisions"] = subject_of("glossary", languages)
    if SYNONYMS:
        languages = [CORPORA[SYNONYMS["corpus"]]["language"]]
        subjects["synonyms.decisions"] = subject_of("synonyms", languages)
    for key, subject in subjects.items():
        others = {file: subjects[k] for k in subjects if k != key for file in own_files(k)}
        named = [Path(name).expanduser() for name in named_by(key)]
        with plain_errors(key):
            check_files(own_files(key), subject, named=named, others=others)
