# Open data: NICT's Japanese-English Bilingual Corpus of Wikipedia's Kyoto Articles, and the
# synonym pairs of the Japanese WordNet. The two halves share no article, so they are comparable
# and not parallel. The dictionary derives from EDICT (EDRDG) and this corpus; both are CC BY-SA 3.0.
experiments: true
corpora:
  kyoto_en: {language: en, paths: ["kyoto:english"]}
  kyoto_ja: {language: ja, paths: ["kyoto:japanese"]}
  kyoto_ja_all: {language: ja, paths: ["kyoto:japanese-all"]}
lexicon:
  source: kyoto_en
  target: kyoto_ja
  dictionary: kyoto:dictionary
synonyms:
  corpus: kyoto_ja_all
  pairs: wordnet:pairs
