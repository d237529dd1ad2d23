# What the rules need to know of the corpora.

MB_PER_SHARD = 25
MOST_SHARDS = 100


def store_of(key):
    return f"{RESULTS}/corpora/{setting(key)}/store"


def shard_count(corpus):
    size = sum(map(sources.plain_size_mb, CORPORA[corpus]["paths"]))
    return CORPORA[corpus]["shards"] or min(MOST_SHARDS, math.ceil(size / MB_PER_SHARD) or 1)


def whole_store_of(key):
    """For the papers' experiments, from which nothing is left out."""
    return store_of(key)


def corpus_settings(*keys):
    def settings(wildcards):
        corpus = CORPORA[wildcards.corpus]
        return {key: "text" if corpus[key] == "auto" else corpus[key] for key in keys}

    return settings


def shards_of(wildcards):
    own_files(f"corpora.{wildcards.corpus}.paths")
    count = shard_count(wildcards.corpus)
    return [f"{RESULTS}/corpora/{wildcards.corpus}/{n}-of-{count}.npz" for n in range(count)]


def side_store(wildcards):
    return store_of(f"lexicon.{wildcards.side}")


def side_compounds(wildcards):
    return CORPORA[LEXICON[wildcards.side]]["compounds"]


def side_whole_store(wildcards):
    return whole_store_of(f"lexicon.{wildcards.side}")
