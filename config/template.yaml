# Paths are relative to this folder. Delete the branch that you do not need.
corpora:
  # `paths` takes files, folders, globs and URLs. Other keys: format, encoding.
  english: {language: en, paths: [text/en/]}
  japanese: {language: ja, paths: [text/ja/]}

# A glossary: translations for the terms that your dictionary lacks.
lexicon:
  source: english
  target: japanese
  dictionary: terms.csv  # two columns; TSV, CSV or xlsx
  # queries: wanted.txt  # translate only these terms, one a line
  # decisions: lexicon-decisions.tsv  # downloaded from the review page

# Synonyms for the words of one corpus.
synonyms:
  corpus: japanese
  # pairs: known-synonyms.tsv  # trains the ranking, and calibrates its confidence
