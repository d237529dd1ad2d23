# Paths are relative to this folder. The manual's config/README.md lists every key.

# A multilingual model: 1.8 GB, downloaded once. Delete this line to do without it.
encoder: sentence-transformers/LaBSE

# Any mix of text, Markdown, HTML, PDF, Office files and translation memories.
corpora:
  english: {language: en, paths: [text/en/]}
  japanese: {language: ja, paths: [text/ja/]}

# The glossary. For text in one language, delete this block and the other corpus.
lexicon:
  source: english
  target: japanese
  decisions: decisions/  # put the files that you download from the review page here
  # dictionary: terms.xlsx  # translations that you already have: xlsx, CSV, TSV or TBX
  # queries: wanted.txt  # translate only these terms, one a line

# Synonyms for the words of one corpus. Delete this block if you need none.
synonyms:
  corpus: japanese
  decisions: decisions/
  # pairs: synonyms.txt  # synonyms that you already have, such as a Solr file
