import json

import numpy as np
import pytest
from scipy import sparse

from hubless.evidence.pairs import Sequences
from hubless.formats.stored import INDEX, KIND, load, save
from hubless.ranking.metrics import Outcome


def test_objects_come_back_with_their_arrays_and_their_words(tmp_path):
    shared, matrix = np.arange(4.0), sparse.csr_array(np.eye(3, 5, dtype=np.float32))
    words = {"file": "array", "kind": ["texts", "\ud7ff"], "none": None, "empty": np.zeros((0, 2))}
    texts = np.array([["a", "b"]], object)
    save([Outcome(shared, shared), Sequences(["ab", "b"]), matrix, words, texts], tmp_path)
    outcome, letters, same_matrix, same_words, same_texts = load(tmp_path)
    assert outcome.ranks.tolist() == [0, 1, 2, 3] and outcome.retrieved is outcome.ranks
    assert isinstance(letters, Sequences) and letters.numbers.tolist() == [0, 1, 1]
    assert same_matrix.toarray().tolist() == np.eye(3, 5).tolist()
    assert same_words.pop("empty").shape == words.pop("empty").shape and same_words == words
    assert same_texts.dtype == object and same_texts.tolist() == [["a", "b"]]


def test_a_folder_cannot_name_another_library(tmp_path):
    (tmp_path / INDEX).write_text(json.dumps({KIND: "subprocess.Popen"}))
    with pytest.raises(ModuleNotFoundError):
        load(tmp_path)
