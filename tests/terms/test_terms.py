"""Finding and mining terms, against loops over the words."""

import random
from collections import Counter

import numpy as np
import pytest
from corpus.stores import store_of

from hubless.corpus import store as store_module
from hubless.terms import mining
from hubless.terms.mining import find_terms, mine_keys
from hubless.terms.names import usual_spellings
from hubless.terms.spans import Spans

# Written form, base form and tag. Forms that add up to other forms try the hashes.
WORDS = [("a", "a", "NOUN"), ("B", "B", "NOUN"), ("ab", "ab", "NOUN"), ("bs", "b", "NOUN")]
WORDS += [("ba", "ba", "NOUN"), ("went", "go", "VERB"), ("x", "x", "ADP")]


@pytest.fixture(params=[("ja", ""), ("de", " ")], ids=["unspaced", "spaced"])
def corpus(request, tmp_path, monkeypatch):
    """A store in several chunks, and every span of it as (key, last position, tags)."""
    monkeypatch.setattr(store_module, "TOKENS_PER_CHUNK", 300)
    language, gap = request.param
    rng = random.Random(0)
    sentences = [rng.choices(WORDS, k=rng.randint(1, 9)) for _ in range(300)]
    row = "1\t{}\t{}\t{}\t_\t_\t_\t_\t_\t" + ("_" if gap else "SpaceAfter=No") + "\n"
    text = "".join("".join(row.format(*word) for word in words) + "\n" for words in sentences)
    spans, offset = [], 0
    for words in sentences:
        tags = [tag for _, _, tag in words]
        for end in range(len(words)):
            for start in range(end + 1):
                # Nouns inflect only where there are spaces, and a verb in a phrase is as written.
                forms = [
                    base if (gap if tag == "NOUN" else start == end) else form
                    for form, base, tag in words[start : end + 1]
                ]
                key = gap.join(forms).lower()
                whole = "NOUN" not in tags[max(start - 1, 0) : start] + tags[end + 1 : end + 2]
                spans.append((key, offset + end, tags[start : end + 1], whole))
        offset += len(words) + 1
    return store_of(tmp_path, text, language, "conllu"), spans


def test_every_occurrence_is_found(corpus):
    store, spans = corpus
    keys = {key for key, *_ in random.Random(1).sample(spans, 150)} | {"absent"}
    terms = find_terms(Spans(store), keys)
    assert terms.keys == sorted(keys)
    found = terms.occurrences.tocoo()
    wanted = [(key, last, tags) for key, last, tags, _ in spans if key in keys]
    assert sorted(
        zip(np.array(terms.keys)[found.row], found.col, found.data, strict=True)
    ) == sorted((key, last, len(tags)) for key, last, tags in wanted)
    counts = Counter(key for key, _, _ in wanted)
    nouns = Counter(key for key, _, tags in wanted if {*tags} != {"ADP"} and tags != ["VERB"])
    assert terms.counts.tolist() == [counts[key] for key in terms.keys]
    assert terms.noun_counts.tolist() == [nouns[key] for key in terms.keys]


def test_no_keys_find_nothing(corpus):
    assert find_terms(Spans(corpus[0]), []).occurrences.shape[0] == 0


def test_frequent_terms_keep_an_even_sample_and_their_full_count(tmp_path, monkeypatch):
    monkeypatch.setattr(mining, "OCCURRENCES_KEPT", 0)
    terms = find_terms(Spans(store_of(tmp_path, "a\n" * 1000 + "b", "en", "tokens")), ["a", "b"])
    assert terms.counts.tolist() == [1000, 1]
    assert terms.occurrences.indices.tolist() == [*range(0, 2000, 20), 2000]


@pytest.mark.parametrize("nouns_only", [True, False])
def test_mining_counts_the_runs_of_nouns(corpus, nouns_only):
    store, spans = corpus
    whole = Counter(key for key, _, tags, alone in spans if alone and {*tags} == {"NOUN"})
    if not nouns_only:
        whole["go"] = sum(tags == ["VERB"] for _, _, tags, _ in spans)
    expected = {key: count for key, count in whole.items() if count >= 3}
    assert len(expected) > 15
    assert mine_keys(Spans(store), "cleaned", 10, nouns_only=nouns_only) == expected


def test_a_term_is_spelled_as_the_corpus_has_it(tmp_path):
    text = "We saw two iPS cells. It is an iPS cell. An iPS cell line grew. IPS CELLS"
    store = store_of(tmp_path, text, "en")
    occurrences = find_terms(Spans(store), ["ips cell"]).occurrences
    assert usual_spellings(store, occurrences)[0] == ["iPS cell"]
