import numpy as np
import pytest
from vectors import plain_bert
from workflow.running import run

from hubless.formats.stored import load

TERMS = "results/lexicon/work/source-terms"


def test_a_changed_catalogue_encodes_only_its_new_terms(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    model = plain_bert.write_model(tmp_path / "model")
    corpus = {"language": "en", "format": "tokens", "paths": ["text.txt"]}
    config = {
        "encoder": "model",
        "corpora": {"one": corpus, "other": corpus | {"language": "fr"}},
        "lexicon": {"source": "one", "target": "other", "min_count": 1},
    }
    for text in "temple gate\n", "temple gate\nshrine\n":
        (tmp_path / "text.txt").write_text(text)
        finished = run(tmp_path, config, f"{TERMS}.encoded.npy", cores=1)
        assert finished.returncode == 0, finished.stderr
    names = load(tmp_path / TERMS).names
    vectors = np.load(tmp_path / f"{TERMS}.encoded.npy")
    assert "shrine" in names and vectors.dtype == np.float16
    assert vectors == pytest.approx(plain_bert.encode(model, names), abs=0.03)
    stored = [len(np.load(file)["keys"]) for file in tmp_path.glob("downloads/encoded/*/*.npz")]
    assert len(stored) == 2 and sum(stored) == len(names)
