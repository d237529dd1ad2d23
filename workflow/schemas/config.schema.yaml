$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  results:
    description: The folder for all outputs.
    type: string
    minLength: 1
    default: results
  downloads:
    description: The folder for downloads. Named data that is already there under its own name is used as it is.
    type: string
    minLength: 1
    default: downloads
  random_seed:
    description: Seeds the splits, the random pairs, training and the demo.
    type: integer
    minimum: 0
    default: 0
  encoder:
    description: A multilingual model's name or folder, such as `sentence-transformers/LaBSE`. Unset, nothing is downloaded.
    type: [string, "null"]
    default: null
  experiments:
    description: Add the papers' experiments and the baselines to the default target.
    type: boolean
    default: false

  corpora:
    description: Your corpora, each under a name of letters, digits, `_` and `-`.
    type: object
    propertyNames: {type: string, pattern: '^\w[\w-]*$'}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [language, paths]
      properties:
        language:
          description: A language code. Raw text must be `en` or `ja`; `tokens` and `conllu` take any.
          type: string
          pattern: '^[A-Za-z]{2,3}([-_]\w+)*$'
        paths:
          description: Files, folders, globs, URLs and named data; plain, gz, bz2 or xz.
          type: [array, string]
          minItems: 1
          items: {type: string}
        format:
          description: How the files are written. `auto` tells each file's format by its name and content.
          enum: [auto, text, tokens, mecab, genia, conllu, mediawiki, pubmed, jsonl]
          default: auto
        encoding:
          description: Such as `shift_jis` or `euc-jp`. Unset, each file's is detected. A byte order mark overrides it.
          type: [string, "null"]
          default: null
        fields:
          description: The columns or fields that hold the text of CSV, JSON lines and workbooks. Unset, `text`, or all cells of a workbook.
          type: [array, string]
          items: {type: string}
          default: []
        compounds:
          description: How Japanese nouns join. `literal` joins every run of nouns, as the first paper does.
          enum: [cleaned, literal]
          default: cleaned
        years:
          description: For `pubmed`, the years to keep. Empty keeps all.
          type: array
          items: {type: integer}
          default: []
        shards:
          description: How many jobs analyse the corpus. Unset, it follows the size. Results do not depend on it.
          type: [integer, "null"]
          minimum: 1
          maximum: 1000
          default: null

  lexicon:
    description: The glossary. Leave it out to skip it.
    type: [object, "null"]
    additionalProperties: false
    required: [source, target]
    properties:
      source:
        description: The corpus whose terms are translated.
        type: string
      target:
        description: The corpus that translations come from.
        type: string
      dictionary:
        description: Known translations, as TSV, CSV, xlsx or TBX. Without them, the glossary needs translated text or an `encoder`.
        type: [string, "null"]
        default: null
      columns:
        description: The dictionary's source and target columns, by name or number, where its header leaves a doubt.
        type: array
        items: {type: [string, integer]}
        maxItems: 2
        default: []
      merge:
        description: The exports also hold the dictionary's own entries.
        type: boolean
        default: false
      queries:
        description: A file of terms to translate, one a line. Unset, the source corpus's terms that the dictionary lacks.
        type: [string, "null"]
        default: null
      decisions: &decisions
        description: Files downloaded from the review page, or a folder of them, which may be empty. The newest decision wins.
        type: [array, string]
        items: {type: string}
        default: []
      min_count:
        description: How often a term must occur. Unset, rare terms are in, and the papers' experiments take 10.
        type: [integer, "null"]
        minimum: 1
        default: null
      min_confidence:
        description: The least confidence that the exports take.
        type: number
        minimum: 0
        maximum: 1
        default: 0.6
      splits:
        description: How many random splits are evaluated.
        type: integer
        minimum: 1
        maximum: 100
        default: 4
      window:
        description: Context words on each side, for the paper's methods.
        type: integer
        minimum: 1
        maximum: 100
        default: 4
      a_values:
        description: The sparsification thresholds to sweep.
        type: array
        minItems: 1
        items: {type: number, minimum: 0, maximum: 1000}
        default: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6]
      skipgram_baseline:
        description: Also evaluate skip-gram with Procrustes and CSLS, which is slow.
        type: boolean
        default: false

  synonyms:
    description: The synonym branch. Leave it out to skip it.
    type: [object, "null"]
    additionalProperties: false
    required: [corpus]
    properties:
      corpus:
        description: The corpus to mine.
        type: string
      pairs:
        description: Known synonyms, in WordNet's, Sudachi's or a two-column file. The experiments and the evaluation need them.
        type: [string, "null"]
        default: null
      merge:
        description: The exports also hold the known pairs, each in the direction that it has.
        type: boolean
        default: false
      queries:
        description: A file of words, one a line, which the corpus need not hold. Unset, the corpus's content words.
        type: [string, "null"]
        default: null
      decisions: *decisions
      min_count:
        description: How often a word must occur. Unset, it grows with the corpus from 5 to 100.
        type: [integer, "null"]
        minimum: 1
        default: null
      max_count:
        description: Words seen this often get no skip-gram vector. Unset, it follows the corpus's size.
        type: [integer, "null"]
        minimum: 2
        default: null
      min_confidence:
        description: The least confidence, or score, that the exports take.
        type: number
        minimum: 0
        maximum: 1
        default: 0.7
      epochs:
        description: Passes of skip-gram over the corpus.
        type: integer
        minimum: 1
        default: 5
      trainer:
        description: Which implementation of skip-gram. `native` is the same model, several times as fast.
        enum: [native, gensim]
        default: native
      vectors:
        description: Your own vector file (word2vec or GloVe), used instead of training.
        type: [string, "null"]
        default: null

  datasets:
    description: Where named data comes from.
    type: object
    additionalProperties: false
    default: {}
    properties:
      contact:
        description: Your e-mail or web address, in ASCII. It is sent in the User-Agent of downloads, as Wikimedia asks.
        type: [string, "null"]
        pattern: '^[ -~]*$'
        default: null
      demo_documents:
        description: Documents that the generator writes in each language.
        type: integer
        minimum: 1
        default: 1000
      kyoto_url:
        description: The Kyoto corpus.
        type: string
        default: https://alaginrc.nict.go.jp/WikiCorpus/src/wiki_corpus_2.01.tar.gz
      kyoto_checked:
        description: Check the extracted text against the digest of edition 2.01.
        type: boolean
        default: true
      wordnet_url:
        description: The Japanese WordNet synonym pairs.
        type: string
        default: https://github.com/bond-lab/wnja/releases/download/v1.1/wnjpn-syn-database.1.0.zip
      wikipedia_url:
        description: A wiki's listing of monthly dumps.
        type: string
        default: https://dumps.wikimedia.org/other/mediawiki_content_current/jawiki/
      medline_url:
        description: The listing of the MEDLINE baseline.
        type: string
        default: https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/
      medline_year:
        description: The year of the citations to fetch.
        type: integer
        default: 2006
      medline_sentences:
        description: About how many sentences to fetch.
        type: integer
        minimum: 1
        default: 139404
