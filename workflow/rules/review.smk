# In: both products' tables. Out: their review pages and exports.

if LEXICON:

    rule review_glossary:
        """Write the page on which to accept or reject each translation."""
        input:
            table=rules.translate_terms.output.table,
            unanswered=rules.translate_terms.output.unanswered,
            stores=STORES,
            catalogues=CATALOGUES,
            decisions=lambda wildcards: files_of("lexicon.decisions"),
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
            mem_mb=growing(600, 2),
            runtime=growing(5, 0.005),
        params:
            wording={
                "title": f"Glossary: {LEXICON['source']} to {LEXICON['target']}",
                "measure": "confidence",
                "config_key": "lexicon.decisions",
                "notice": notice(*(LEXICON[side] for side in SIDES)),
            },
            code=code("build_review"),
        script:
            "../../scripts/build_review.py"

    rule export_glossary:
        """Write the confident translations as xlsx, TBX and two columns."""
        input:
            rules.translate_terms.output.table,
        output:
            xlsx=f"{RESULTS}/lexicon/glossary.xlsx",
            tbx=f"{RESULTS}/lexicon/glossary.tbx",
            two_columns=f"{RESULTS}/lexicon/glossary.utf8",
            left_out=f"{RESULTS}/lexicon/left-out.tsv",
        log:
            f"{LOGS}/export_glossary.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(600, 15),
            runtime=growing(5, 0.02),
        params:
            export={
                "min_confidence": LEXICON["min_confidence"],
                "languages": [CORPORA[LEXICON[side]]["language"] for side in SIDES],
                "headers": ["source", "rank", "target", "confidence"],
            },
            code=code("export_suggestions"),
        script:
            "../../scripts/export_suggestions.py"


if SYNONYMS:

    rule review_synonyms:
        """Write the page on which to accept or reject each synonym."""
        input:
            table=rules.rank_synonyms.output.table,
            unanswered=rules.rank_synonyms.output.unanswered,
            stores=[SYNONYM_STORE],
            catalogues=rules.catalogue_words.output,
            decisions=lambda wildcards: files_of("synonyms.decisions"),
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
            mem_mb=growing(1500, 1.5),
            runtime=growing(5, 0.005),
        params:
            wording={
                "title": f"Synonyms: {SYNONYMS['corpus']}",
                "measure": SYNONYM_MEASURE,
                "config_key": "synonyms.decisions",
                "notice": notice(SYNONYMS["corpus"]),
            },
            code=code("build_review"),
        script:
            "../../scripts/build_review.py"

    rule export_synonyms:
        """Write the confident synonyms as xlsx, Solr rules and Sudachi groups."""
        input:
            rules.rank_synonyms.output.table,
        output:
            xlsx=f"{RESULTS}/synonyms/synonyms.xlsx",
            solr=f"{RESULTS}/synonyms/solr.txt",
            sudachi=f"{RESULTS}/synonyms/sudachi.txt",
            left_out=f"{RESULTS}/synonyms/left-out.tsv",
        log:
            f"{LOGS}/export_synonyms.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=growing(600, 15),
            runtime=growing(5, 0.02),
        params:
            export={
                "min_confidence": SYNONYMS["min_confidence"],
                "languages": [CORPORA[SYNONYMS["corpus"]]["language"]] * 2,
                "headers": ["word", "rank", "synonym", SYNONYM_MEASURE],
            },
            code=code("export_suggestions"),
        script:
            "../../scripts/export_suggestions.py"
