# What the rules need to know of the user's word lists.


def check_word_lists():
    """Read the user's lists before any job starts, so that a bad one wastes no long analysis."""
    from hubless.formats.decisions import read_decisions
    from hubless.formats.wordlists import read_pairs, read_synonym_pairs, read_terms

    readers = {"queries": read_terms, "decisions": lambda file: read_decisions([file])}
    readers["pairs"] = read_synonym_pairs
    readers["dictionary"] = lambda file: read_pairs(
        file, [CORPORA[LEXICON[side]]["language"] for side in SIDES]
    )
    for branch in ("lexicon", "synonyms"):
        for name in sorted(readers.keys() & (SETTINGS[branch] or {})):
            with plain_errors(f"{branch}.{name}"):
                for file in filter(Path.is_file, map(Path, named_by(f"{branch}.{name}"))):
                    readers[name](file)
