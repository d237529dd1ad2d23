import hashlib
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import numpy as np
import pytest
from vectors import plain_bert

from hubless.errors import InputError
from hubless.vectors import encoder_cache, encoder_conversion
from hubless.vectors.encoder import Encoder
from hubless.vectors.encoder_cache import encode_cached, shard_of

TEXTS = ["temple", "寺", "a b", "", "shrine", "寺社", "temple", "?"]
HAS_TEXT = np.array([[text != ""] for text in TEXTS])  # the cache gives an empty text zeros


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder_conversion, "user_cache_path", lambda name: tmp_path / name)
    return plain_bert.write_model(tmp_path / "model")


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the network."""
    texts, call = [], Encoder.__call__
    monkeypatch.setattr(Encoder, "__call__", lambda self, new: texts.extend(new) or call(self, new))
    return texts


@pytest.mark.parametrize("like_labse", [True, False])
def test_vectors_are_those_of_the_plain_forward_pass(model, like_labse, monkeypatch):
    monkeypatch.setattr(encoder_conversion, "ROWS_AT_ONCE", 7)
    folder = plain_bert.write_model(model / "other", like_labse=like_labse)
    expected, encoder = plain_bert.encode(folder, TEXTS), Encoder(folder)
    assert encoder(TEXTS) == pytest.approx(expected, abs=0.03)
    assert np.abs(expected[0] - expected[1]).max() > 0.1
    assert encoder([]).shape == (0, expected.shape[1])
    assert np.array_equal(encoder(["a" * 14]), encoder(["a" * 90]))  # cut at the last position
    alone = np.vstack([encoder([text]) for text in TEXTS])
    assert Encoder(folder, threads=3)(TEXTS) == pytest.approx(alone, abs=1e-6)


@pytest.mark.parametrize("name", ["LaBSE", "paraphrase-multilingual-MiniLM-L12-v2"])
def test_a_real_model_agrees_with_the_plain_forward_pass(name):
    name = f"sentence-transformers/{name}"
    if not isinstance(huggingface_hub.try_to_load_from_cache(name, "model.safetensors"), str):
        pytest.skip("the model is not on this machine")
    texts = ["stem cell", "layer mask", "幹細胞", "レイヤーマスク"]
    encoder = Encoder(name)
    vectors = encoder(texts)
    assert (vectors * plain_bert.encode(encoder.folder, texts)).sum(axis=1).min() > 0.98
    assert (vectors[:2] @ vectors[2:].T).argmax(axis=1).tolist() == [0, 1]


def test_no_text_is_encoded_twice_by_one_model(model, tmp_path, encoded, monkeypatch):
    monkeypatch.setattr(encoder_cache, "TEXTS_A_FILE", 3)
    cache = tmp_path / "cache"
    encode_cached(TEXTS[:5], Encoder(model), cache)
    moved = Encoder(model.rename(tmp_path / "moved"))
    vectors = encode_cached(TEXTS[::-1], moved, cache)
    assert sorted(encoded) == sorted(set(TEXTS))
    assert vectors.dtype == np.float16
    assert vectors == pytest.approx((moved(TEXTS) * HAS_TEXT)[::-1], abs=1e-3)
    assert encode_cached([], moved, cache).shape == (0, 24)
    assert not any(b"temple" in file.read_bytes() for file in cache.glob("*/*"))

    changed = Encoder(plain_bert.write_model(moved.folder, seed=1))
    assert encode_cached(TEXTS, changed, cache) == pytest.approx(
        plain_bert.encode(changed.folder, TEXTS) * HAS_TEXT, abs=0.03
    )


def test_parallel_jobs_share_the_conversion_and_the_cache(model, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        results = [*pool.map(lambda _: encode_cached(TEXTS, Encoder(model), tmp_path), range(4))]
    assert all(np.array_equal(vectors, results[0]) for vectors in results)
    assert len([*(tmp_path / "hubless/encoders-1").iterdir()]) == 1


@pytest.mark.parametrize("count", [0, 5, 45_000, 100_001])
def test_shards_cover_the_texts_in_order(count):
    assert [text for n in range(4) for text in shard_of(range(count), n, 4)] == [*range(count)]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "has no model.safetensors"),
        ("model.safetensors", "cut", "model.safetensors cannot be read"),
        ("2_Dense/model.safetensors", "cut", "cannot be read"),
        ("tokenizer.json", "{", "cannot be read"),
        ("config.json", "{", "cannot be read"),
        ("config.json", '{"model_type": "t5"}', "BERT"),
        ("modules.json", '[{"type": "own_code.Model", "path": ""}]', "Model module cannot be run"),
        ("1_Pooling/config.json", '{"pooling_mode_max_tokens": true}', "only pooling by"),
    ],
)
def test_a_folder_that_cannot_be_run_is_explained(model, file, content, message):
    (model / file).write_text(content) if content else (model / file).unlink()
    with pytest.raises(InputError, match=message):
        Encoder(model)(TEXTS)


def test_a_named_model_is_fetched_once_and_its_absence_is_explained(model, tmp_path):
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            file = model / self.path.removeprefix("/some/model/resolve/").partition("/")[2]
            content = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", len(content))
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("X-Error-Code", "" if content else "RepoNotFound")
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    def fetch(name, **environment):
        code = f"from hubless.datasets.models import model_folder; print(model_folder({name!r}))"
        environment |= {"HF_HOME": str(tmp_path / "home"), "HF_ENDPOINT": address}
        own = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
        done = subprocess.run(
            [sys.executable, "-c", code], env=own | environment, capture_output=True, text=True
        )
        return (done.stdout or done.stderr).splitlines()[-1]

    (model / "pytorch_model.bin").write_text("a pickle")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        assert "cannot be reached. Connect" in fetch("some/model", HF_HUB_OFFLINE="1")
        folder, fetched = fetch("some/model"), len(requests)
        assert np.array_equal(Encoder(folder)(TEXTS), Encoder(model)(TEXTS))
        assert all("/resolve/" in path and "pytorch" not in path for path in requests)
        assert fetch("some/model") == folder and len(requests) == fetched
        assert "neither a folder nor a model" in fetch("some/other")
        server.shutdown()
