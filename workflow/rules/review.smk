# In: each product's work/ranked.tsv, and what the user has settled.
# Out: glossary.tsv and synonyms.tsv, their review pages, exports and summaries.


include: "review_common.smk"


if LEXICON:

    rule review_glossary:
        """Write the page on which to accept, reject and correct translations."""
        input:
            unpack(glossary_parts),
            evaluation=f"{RESULTS}/lexicon/evaluation.tsv",
        output:
            f"{RESULTS}/lexicon/review.html",
        log:
            f"{LOGS}/review_glossary.log",
        benchmark:
            f"{LOGS}/review_glossary.tsv"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(1000, 5),
            runtime=growing(5, 0.005),
        params:
            stamp=lambda wildcards: stamp_of("lexicon.decisions"),
            settings=settling_settings(LEXICON),
            wording={
                "title": f"Glossary: {LEXICON['source']} to {LEXICON['target']}",
                "notice": notice(*(LEXICON[side] for side in SIDES)),
            },
            code=code("build_review"),
        script:
            "../../scripts/build_review.py"

    rule export_glossary:
        """Apply what is settled, and write the glossary as a table, xlsx, TBX and two columns."""
        input:
            unpack(glossary_parts),
        output:
            **side_tables("lexicon"),
            table=captioned("lexicon/glossary.tsv", "glossary", "Glossary"),
            xlsx=f"{RESULTS}/lexicon/glossary.xlsx",
            tbx=f"{RESULTS}/lexicon/glossary.tbx",
            two_columns=f"{RESULTS}/lexicon/glossary.utf8",
        log:
            f"{LOGS}/export_glossary.log",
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
            code=code("hand_over"),
        script:
            "../../scripts/hand_over.py"


if SYNONYMS:

    rule review_synonyms:
        """Write the page on which to accept, reject and correct synonyms."""
        input:
            unpack(synonym_parts),
        output:
            f"{RESULTS}/synonyms/review.html",
        log:
            f"{LOGS}/review_synonyms.log",
        benchmark:
            f"{LOGS}/review_synonyms.tsv"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(1000, 5),
            runtime=growing(5, 0.005),
        params:
            stamp=lambda wildcards: stamp_of("synonyms.pairs", "synonyms.decisions"),
            settings=settling_settings(SYNONYMS),
            wording={
                "title": f"Synonyms: {SYNONYMS['corpus']}",
                "notice": notice(SYNONYMS["corpus"]),
            },
            code=code("build_review"),
        script:
            "../../scripts/build_review.py"

    rule export_synonyms:
        """Apply what is settled, and write the synonyms as a table, xlsx, Solr and Sudachi."""
        input:
            unpack(synonym_parts),
        output:
            **side_tables("synonyms"),
            table=captioned("synonyms/synonyms.tsv", "synonyms", "Synonyms"),
            xlsx=f"{RESULTS}/synonyms/synonyms.xlsx",
            solr=f"{RESULTS}/synonyms/solr.txt",
            sudachi=f"{RESULTS}/synonyms/sudachi.txt",
            analyser_settings=under("synonyms", *ANALYSER_FILES),
        log:
            f"{LOGS}/export_synonyms.log",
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
            code=code("hand_over"),
        script:
            "../../scripts/hand_over.py"
