# The config that snakedeploy's Snakefile reads. Until it names corpora, it runs the demo.
# template.yaml in this folder is a start for your own files, and README.md lists every key.
results: results
