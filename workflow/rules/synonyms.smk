# In: a token store, vectors and any known pairs. Out: synonyms/synonyms.tsv and what follows.
