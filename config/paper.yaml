# The two papers' own settings and sources; see docs/reproduction.md.
# MEDLINE, Japanese Wikipedia (several GB) and the WordNet pairs are downloaded. The PNE articles
# and the Life Science Dictionary are yours to supply; the synonym targets run without them.
experiments: true
corpora:
  # About 139,404 sentences of 2006. With baseline files of your own, add `years: [2006]`.
  medline: {language: en, paths: ["medline:abstracts"], format: pubmed}
  # Your text files in downloads/pne/, or any other paths.
  pne: {language: ja, paths: ["pne:articles"], format: text, compounds: literal}
  wikipedia: {language: ja, paths: ["wikipedia:dump"], format: mediawiki}
# The defaults of min_count, window, splits and a_values are the first paper's.
lexicon:
  source: medline
  target: pne
  # Your one file in downloads/lsd/, or any other path.
  dictionary: lsd:dictionary
synonyms:
  corpus: wikipedia
  pairs: wordnet:pairs
  min_count: 100
  max_count: 300000
  trainer: gensim
