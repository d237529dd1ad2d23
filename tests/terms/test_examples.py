from hubless.corpus.build import build_store
from hubless.corpus.layout import Layout
from hubless.corpus.store import TokenStore
from hubless.terms.catalogue import build_catalogue
from hubless.terms.examples import Concordance
from hubless.terms.side import Side


def test_a_word_is_quoted_as_it_stands_and_outside_compounds(tmp_path):
    text = "An iPS cell line grew in the dish. We saw two iPS cells. It is an iPS cell."
    (tmp_path / "lab.txt").write_text(text, "utf-8")
    build_store([tmp_path / "lab.txt"], tmp_path / "store", language="en")
    store = TokenStore(tmp_path / "store")
    terms = build_catalogue(store, [], compounds="cleaned", min_count=1, nouns_only=True)
    words = ["IPS cell", "we saw", "absent", "-"]
    found = Concordance(Side(store, terms), Layout(tmp_path / "store"), words)
    assert [found.count[word] for word in words] == [3, 1, 0, 0]
    examples = found.examples(words, 2)
    assert examples["IPS cell"] == [
        ("We saw two ", "iPS cells", ".", "lab.txt"),
        ("It is an ", "iPS cell", ".", "lab.txt"),
    ]
    assert examples["absent"] == examples["-"] == []
    assert store.text(0, len(store.tokens)) == text
