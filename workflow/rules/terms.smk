# In: a token store. Out: corpora/NAME/terms.tsv.
