# What the jobs import, at the versions in pyproject.toml; a test keeps the two in step.
# pip installs the same builds as in any other installation, so that the results agree.
# Hubless's own code comes from the installation that started the run.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - charset-normalizer==3.5.3
      - ctranslate2==4.9.5
      - faiss-cpu==1.16.1
      - gensim==4.4.0; python_version < "3.14"
      - huggingface-hub==2.9.0
      - ipadic==1.0.0
      - jinja2==3.1.6
      - jsonschema==4.26.0
      - llvmlite==0.50.0
      - lxml==6.2.1
      - markdown-it-py==4.4.0
      - matplotlib==3.11.2
      - matplotlib-fontja==1.1.0
      - mdit-py-plugins==0.8.0
      - mecab-python3==1.0.12
      - numba==0.68.1
      - numpy==2.4.6
      - platformdirs==4.16.0
      - polib==1.2.0
      - pooch==1.9.0
      - pypdfium2==5.16.1
      - python-calamine==0.12.0
      - pyyaml==6.0.5
      - rapidfuzz==4.0.1
      - regex==2027.1.3
      - requests==2.34.2
      - safetensors==0.8.0
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - simplemma==2.0.0
      - textblob==0.20.1
      - threadpoolctl==3.8.0
      - tokenizers==1.0.1
      - tqdm==4.70.2
      - urllib3==2.8.1
      - wordfreq==3.1.1
      - xlsxwriter==3.3.8
