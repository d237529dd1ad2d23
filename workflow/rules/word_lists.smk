# What the rules need to know of the user's word lists.


def check_word_lists():
    """Read the user's lists before any job starts, so that a bad one wastes no long analysis."""
    from hubless.formats.wordlists import read_dictionary, read_synonym_pairs, read_terms
    from hubless.languages import language_for

    def check(key, read, *arguments):
        with plain_errors(key):
            for file in own_files(key):
                read(file, *arguments)

    if LEXICON:
        languages = [language_for(CORPORA[LEXICON[side]]["language"]) for side in SIDES]
        check("lexicon.dictionary", read_dictionary, languages, LEXICON["columns"])
        check("lexicon.queries", read_terms, languages[0])
    if SYNONYMS:
        check("synonyms.pairs", read_synonym_pairs)
        check("synonyms.queries", read_terms, language_for(CORPORA[SYNONYMS["corpus"]]["language"]))
    check_decisions()
