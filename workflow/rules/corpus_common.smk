# What the rules need to know of the corpora.
from hubless.formats.files import list_corpus

MB_PER_SHARD = 50
MOST_SHARDS = 100
MOST_READERS = 8


def store_of(key):
    return f"{RESULTS}/corpora/{setting(key)}/store"


def whole_store_of(key):
    """For the papers' experiments: with copies, boilerplate and other languages."""
    return f"{RESULTS}/corpora/{setting(key)}/whole"


@cache
def listing_of(corpus):
    """The user's files in a corpus. A missing one stops the run before any job starts."""
    key = f"corpora.{corpus}.paths"
    word_lists = sources.named_in(SETTINGS | {"corpora": {}}) - {*CORPORA}
    with plain_errors(key):
        paths = [source for source in named_by(key) if not sources.made_file(source)]
        listing = list_corpus(paths, own=[RESULTS, DOWNLOADS, *workflow.configfiles, *word_lists])
        for file in filter(is_output, listing.names):
            raise InputError(f"{file} is an output. Copy it out of {RESULTS}, and name the copy")
    return listing


@cache
def shard_count(corpus):
    files = listing_of(corpus).names
    size = sum(map(sources.plain_size_mb, filter(sources.made_file, CORPORA[corpus]["paths"])))
    size += sum(sources.plain_size_mb(str(file)) for file in files)
    return CORPORA[corpus]["shards"] or min(MOST_SHARDS, math.ceil(size / MB_PER_SHARD) or 1)


def corpus_settings(*keys):
    def settings(wildcards):
        corpus = dict(CORPORA[wildcards.corpus])
        # The papers' named text is known to be plain, and is taken to the letter.
        if corpus["format"] == "auto" and all(p.startswith("kyoto:") for p in corpus["paths"]):
            corpus["format"] = "text"
        return {key: corpus[key] for key in keys}

    return settings


def languages_beside(wildcards):
    """Of the corpora that name the same paths, whose files may be in their own encodings."""
    paths = {*CORPORA[wildcards.corpus]["paths"]}
    return sorted({other["language"] for other in CORPORA.values() if paths & {*other["paths"]}})


def shards_of(wildcards):
    count = shard_count(wildcards.corpus)
    return [f"{RESULTS}/corpora/{wildcards.corpus}/{n}-of-{count}.npz" for n in range(count)]


def side_store(wildcards):
    return store_of(f"lexicon.{wildcards.side}")


def side_compounds(wildcards):
    return CORPORA[LEXICON[wildcards.side]]["compounds"]


def side_whole_store(wildcards):
    return whole_store_of(f"lexicon.{wildcards.side}")


def min_count_of(wildcards):
    """What the user has set for the product that reads this corpus, if anything."""
    if LEXICON and wildcards.corpus in (LEXICON["source"], LEXICON["target"]):
        return LEXICON["min_count"]
    return SYNONYMS["min_count"] if SYNONYMS and wildcards.corpus == SYNONYMS["corpus"] else None
