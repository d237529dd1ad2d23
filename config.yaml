# The demo. Its text is generated, so its figures are no evidence of quality.
# `hubless init` writes a config for your own files; config/README.md lists every key.
experiments: true
corpora:
  demo_en: {language: en, paths: ["demo:english"]}
  demo_ja: {language: ja, paths: ["demo:japanese"]}
lexicon:
  source: demo_en
  target: demo_ja
  dictionary: demo:dictionary
synonyms:
  corpus: demo_ja
  pairs: demo:synonyms
