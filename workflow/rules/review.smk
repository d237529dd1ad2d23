# In: each product's work/ranked.tsv, and what the user has settled.
# Out: glossary.tsv and synonyms.tsv, their review pages, exports and summaries.


include: "review_common.smk"


if LEXICON:

    rule export_glossary:
        """Apply what is settled, and write the glossary's table, review page and exports."""
        input:
            unpack(glossary_parts),
            evaluation=f"{RESULTS}/lexicon/evaluation.tsv",
        output:
            **common_outputs("lexicon"),
            table=captioned("lexicon/glossary.tsv", "glossary", "Glossary"),
            xlsx=f"{RESULTS}/lexicon/glossary.xlsx",
            tbx=f"{RESULTS}/lexicon/glossary.tbx",
            two_columns=f"{RESULTS}/lexicon/glossary.utf8",
        log:
            f"{LOGS}/export_glossary.log",
        benchmark:
            f"{LOGS}/export_glossary.tsv"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(1000, 5),
            runtime=growing(5, 0.02),
        params:
            stamp=lambda wildcards: stamp_of("lexicon.decisions"),
            settings=settling_settings(LEXICON),
            headers=["source", "rank", "target", "confidence"],
            wording={
                "title": f"Glossary: {LEXICON['source']} to {LEXICON['target']}",
                "notice": notice(*(LEXICON[side] for side in SIDES)),
            },
            code=code("hand_over"),
        script:
            "../../scripts/hand_over.py"

    rule review_glossary:
        """Make the page on which to accept, reject and correct translations."""
        input:
            rules.export_glossary.output.page,


if SYNONYMS:

    rule export_synonyms:
        """Apply what is settled, and write the synonyms' table, review page and exports."""
        input:
            unpack(synonym_parts),
        output:
            **common_outputs("synonyms"),
            table=captioned("synonyms/synonyms.tsv", "synonyms", "Synonyms"),
            xlsx=f"{RESULTS}/synonyms/synonyms.xlsx",
            solr=f"{RESULTS}/synonyms/solr.txt",
            sudachi=f"{RESULTS}/synonyms/sudachi.txt",
            analyser_settings=under("synonyms", *ANALYSER_FILES),
        log:
            f"{LOGS}/export_synonyms.log",
        benchmark:
            f"{LOGS}/export_synonyms.tsv"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(1000, 5),
            runtime=growing(5, 0.02),
        params:
            stamp=lambda wildcards: stamp_of("synonyms.pairs", "synonyms.decisions"),
            settings=settling_settings(SYNONYMS),
            headers=["word", "rank", "synonym", "confidence" if HAS_PAIRS else "score"],
            wording={
                "title": f"Synonyms: {SYNONYMS['corpus']}",
                "notice": notice(SYNONYMS["corpus"]),
            },
            code=code("hand_over"),
        script:
            "../../scripts/hand_over.py"

    rule review_synonyms:
        """Make the page on which to accept, reject and correct synonyms."""
        input:
            rules.export_synonyms.output.page,
