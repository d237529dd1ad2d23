# What the rules of review.smk, the targets and the start of each run need to know.
from hubless.formats.exports import ANALYSER_FILES
from hubless.terms.settled import check_file, passes_for, subject_of


def common_outputs(branch):
    """What both products write beside their exports."""
    return {
        "page": f"{RESULTS}/{branch}/review.html",
        "unanswered": f"{RESULTS}/{branch}/unanswered.tsv",
        "left_out": f"{RESULTS}/{branch}/left-out.tsv",
        "disagreements": f"{RESULTS}/{branch}/disagreements.tsv",
        "summary": f"{RESULTS}/{branch}/summary.json",
    }


HANDED_OVER = {
    branch: under(branch, *files) + [*common_outputs(branch).values()]
    for branch, files in {
        "lexicon": ["glossary.tsv", "glossary.xlsx", "glossary.tbx", "glossary.utf8"],
        "synonyms": ["synonyms.tsv", "synonyms.xlsx", "solr.txt", "sudachi.txt", *ANALYSER_FILES],
    }.items()
}


def glossary_parts(wildcards):
    return {
        "ranked": f"{RESULTS}/lexicon/work/ranked.tsv",
        "stores": [store_of(f"lexicon.{side}") for side in SIDES],
        "catalogues": [f"{RESULTS}/lexicon/work/{side}-terms" for side in SIDES],
        "word_list": under("lexicon", "coverage.tsv"),
        "decisions": files_of("lexicon.decisions"),
        "aligned": under("lexicon", "work/aligned.npy"),
    }


def synonym_parts(wildcards):
    return {
        "ranked": f"{RESULTS}/synonyms/work/ranked.tsv",
        "stores": [store_of("synonyms.corpus")],
        "catalogues": under("synonyms", "work/terms"),
        "word_list": files_of("synonyms.pairs"),
        "decisions": synonym_decisions(),
        "aligned": [],
    }


def settling_settings(block):
    return {key: block[key] for key in ("merge", "min_confidence", "queries")}


def subjects():
    """What the decisions of each branch in the config are about."""
    corpora = {
        "lexicon": LEXICON and [LEXICON[side] for side in SIDES],
        "synonyms": SYNONYMS and [SYNONYMS["corpus"]],
    }
    return {
        branch: subject_of(branch, [CORPORA[name]["language"] for name in names])
        for branch, names in corpora.items()
        if names
    }


def synonym_decisions():
    """In a shared folder, a file that could be about either product is the glossary's."""
    shared = files_of("lexicon.decisions") if LEXICON else []
    with plain_errors("synonyms.decisions"):
        return [
            file
            for file in files_of("synonyms.decisions")
            if not (file in shared and passes_for(file, subjects()["lexicon"]))
        ]


def check_decisions():
    """Read the user's decisions before any job starts, so that a bad file wastes no time."""
    about = subjects()
    for branch in about:
        key = f"{branch}.decisions"
        named = [Path(name).expanduser() for name in named_by(key)]
        for file in own_files(key):
            takers = [about[b] for b in about if file in own_files(f"{b}.decisions")]
            with plain_errors(key):
                check_file(file, takers, by_name=file in named)
