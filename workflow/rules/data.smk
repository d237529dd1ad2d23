# In: URLs and names such as kyoto:english. Out: files, or receipts that list downloads.


rule download:
    """Fetch a source into the downloads folder, unless it is there already."""
    output:
        f"{RESULTS}/data/{{name}}{sources.RECEIPT}",
    log:
        f"{LOGS}/download/{{name}}.log",
    wildcard_constraints:
        name=r"[\w-]+",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
        runtime=720,
    params:
        url=lambda wildcards: URLS[wildcards.name],
        place=lambda wildcards: str(place_of(wildcards.name)),
        placed=lambda wildcards: sources.changes_by_hand(
            place_of(wildcards.name), rules.download.output[0].format(name=wildcards.name)
        ),
        # Snakemake reruns nothing for a parameter whose function takes `output`.
        contact=lambda wildcards, output: DATASETS["contact"],
        sample=lambda wildcards: {
            key: DATASETS[f"medline_{key}"]
            for key in ("year", "sentences")
            if wildcards.name == "medline"
        },
    script:
        "../../scripts/download.py"


rule list_supplied:
    """List the data that the user put in the downloads folder, because it cannot be fetched."""
    input:
        lambda wildcards: [file.absolute() for file in supplied(wildcards.name)[:1]],
    output:
        f"{RESULTS}/data/supplied/{{name}}{sources.RECEIPT}",
    log:
        f"{LOGS}/list_supplied/{{name}}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=200,
        runtime=2,
    params:
        files=lambda wildcards: [str(file) for file in supplied(wildcards.name)],
        stamp=lambda wildcards: sources.stamp(supplied(wildcards.name)),
    script:
        "../../scripts/list_supplied.py"


rule extract_kyoto:
    """Write the Kyoto corpus as two comparable halves, all its Japanese, and two dictionaries."""
    input:
        f"{RESULTS}/data/kyoto{sources.RECEIPT}",
    output:
        english=f"{RESULTS}/data/kyoto/english.txt",
        japanese=f"{RESULTS}/data/kyoto/japanese.txt",
        all_japanese=f"{RESULTS}/data/kyoto/japanese-all.txt",
        lexicon=f"{RESULTS}/data/kyoto/lexicon.csv",
        dictionary=f"{RESULTS}/data/kyoto/dictionary.tsv",
    log:
        f"{LOGS}/extract_kyoto.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(900),
        runtime=growing(5),
    params:
        checked=DATASETS["kyoto_checked"],
        code=code("extract_kyoto"),
    script:
        "../../scripts/extract_kyoto.py"


rule generate_demo:
    """Write the demo's generated text and word lists."""
    output:
        english=f"{RESULTS}/data/demo/english.txt",
        japanese=f"{RESULTS}/data/demo/japanese.txt",
        dictionary=f"{RESULTS}/data/demo/dictionary.tsv",
        synonyms=f"{RESULTS}/data/demo/synonyms.tsv",
    log:
        f"{LOGS}/generate_demo.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(600),
        runtime=growing(5),
    params:
        documents=DATASETS["demo_documents"],
        seed=SEED,
        code=code("generate_demo"),
    script:
        "../../scripts/generate_demo.py"
