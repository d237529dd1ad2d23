# In: a corpus's files. Out: corpora/NAME/ with store, whole, stats.json and skipped.tsv.


rule read_corpus:
    """Decode and check a corpus's files, into one spool that shards can divide.

    The user's files may be thousands, under any names, so they are followed by a stamp.
    """
    input:
        lambda wildcards: made_files(f"corpora.{wildcards.corpus}.paths"),
    output:
        spool=temp(f"{RESULTS}/corpora/{{corpus}}/passages.spool"),
        files=temp(f"{RESULTS}/corpora/{{corpus}}/files.json"),
    log:
        f"{LOGS}/read_corpus/{{corpus}}.log",
    benchmark:
        f"{LOGS}/read_corpus/{{corpus}}.tsv"
    conda:
        ENVIRONMENT
    threads: lambda wildcards: min(MOST_READERS, len(listing_of(wildcards.corpus).names) or 1)
    resources:
        mem_mb=lambda wildcards, attempt, threads: attempt * 600 * threads,
        runtime=lambda wildcards, attempt: attempt * (10 + 4 * shard_count(wildcards.corpus)),
    params:
        listing=lambda wildcards: listing_of(wildcards.corpus),
        stamp=lambda wildcards: sources.stamp(listing_of(wildcards.corpus).names),
        beside=languages_beside,
        reading=corpus_settings("format", "language", "encoding", "fields", "years"),
        code=code("read_corpus"),
    script:
        "../../scripts/read_corpus.py"


rule analyse_shard:
    """Turn one share of a corpus into token ids."""
    input:
        rules.read_corpus.output.spool,
    output:
        temp(f"{RESULTS}/corpora/{{corpus}}/{{shard}}-of-{{shards}}.npz"),
    log:
        f"{LOGS}/analyse_shard/{{corpus}}-{{shard}}-of-{{shards}}.log",
    benchmark:
        f"{LOGS}/analyse_shard/{{corpus}}-{{shard}}-of-{{shards}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(700, 0.1),
        runtime=growing(10, 0.001),
    params:
        analysis=corpus_settings("format", "language"),
        code=code("analyse_shard"),
    script:
        "../../scripts/analyse_shard.py"


rule merge_shards:
    """Join the shards into the token stores, and check that the corpus is what the config says."""
    input:
        shards=shards_of,
        files=rules.read_corpus.output.files,
    output:
        store=directory(f"{RESULTS}/corpora/{{corpus}}/store"),
        stats=f"{RESULTS}/corpora/{{corpus}}/stats.json",
        skipped=f"{RESULTS}/corpora/{{corpus}}/skipped.tsv",
        whole=directory(f"{RESULTS}/corpora/{{corpus}}/whole"),
    log:
        f"{LOGS}/merge_shards/{{corpus}}.log",
    benchmark:
        f"{LOGS}/merge_shards/{{corpus}}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600, 1.5),
        runtime=growing(5, 0.005),
    params:
        analysis=corpus_settings("format", "language"),
        code=code("merge_shards"),
    script:
        "../../scripts/merge_shards.py"
