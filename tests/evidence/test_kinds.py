from types import SimpleNamespace

import numpy as np
import pytest
from scipy import sparse

from hubless.evidence import Evidence, rank
from hubless.evidence.context import Context, Surroundings
from hubless.evidence.encoder import Meaning
from hubless.evidence.parts import Makeup, Parts
from hubless.evidence.sound import Sound
from hubless.neighbors.arrays import unit_rows
from hubless.ranking.model import Model


class Terms(SimpleNamespace):
    def __len__(self):
        return len(self.words)


@pytest.mark.parametrize("backwards", [False, True])
def test_names_and_loans_are_found_by_sound(backwards):
    english = [["Zao", "Gongen"], ["cable", "car"], ["amylase"], ["Tōkyō"], ["mountain"]]
    japanese = [["ザオウ", "ゴンゲン"], ["ケーブルカー"], ["アミラーゼ"], ["トウキョウ"], ["ヤマ"]]
    keys = ["蔵王権現", "ケーブルカー", "アミラーゼ", "東京", "山"]
    sides = [
        Terms(keys=[*map(" ".join, english)], readings=english),
        Terms(keys=keys, readings=japanese),
    ]
    sound = Sound(*sides[:: -1 if backwards else 1])
    assert sound.sure_pairs().tolist() == [[n, n] for n in range(4)]


def test_the_dictionary_accounts_for_each_word_of_a_term_that_it_lacks():
    known = [
        ("chronic bronchitis", "慢性気管支炎"),
        ("chronic pain", "慢性疼痛"),
        ("acute gastritis", "急性胃炎"),
        ("acute pancreatitis", "急性膵炎"),
        ("acute pain", "急性疼痛"),
    ]
    options = [["慢性", "胃炎"], ["慢性", "膵炎"], ["胃炎"], ["急性", "慢性", "胃炎"]]
    ours = Makeup(Terms(language="en", words=[["chronic", "gastritis"]]), [s for s, _ in known])
    theirs = Makeup(Terms(language="ja", words=options), [t for _, t in known])
    rows = [(ours.row_of_entry[s], theirs.row_of_entry[t]) for s, t in known]
    parts = Parts(ours, theirs, sparse.csr_array((np.ones(5, np.float32), np.transpose(rows))))
    assert 0 in parts.propose(np.arange(1))[0, :2]
    features = parts.features(np.arange(1), np.arange(4)[None])
    right, sister, fragment, _ = features["source's words, worst"][0]
    assert right > max(sister, fragment)
    right, sister, _, longer = features["target's words, worst"][0]
    assert right > max(sister, longer)


def test_contexts_are_mapped_through_a_rotation_that_the_anchors_reveal():
    rng = np.random.default_rng(0)
    vectors = unit_rows(rng.normal(size=(300, 20))).astype(np.float32)
    rotated = vectors @ np.linalg.qr(rng.normal(size=(20, 20)))[0].astype(np.float32)
    nothing, frequency = sparse.csr_array((300, 300), dtype=np.float32), np.zeros(300, np.float32)
    anchors = sparse.diags_array((np.arange(300) < 150).astype(np.float32)).tocsr()
    sides = Surroundings(vectors, nothing, frequency), Surroundings(rotated, nothing, frequency)
    context, queries = Context(*sides, anchors, np.ones(300, bool)), np.arange(150, 300)
    assert (context.propose(queries)[:, 0] == queries).all()


def test_meanings_are_compared_after_centring_and_only_where_encoded():
    rng = np.random.default_rng(0)
    source = rng.normal(size=(50, 30))
    target = source + 0.2 * rng.normal(size=source.shape) + 5 * rng.normal(size=30)
    target[-1] = 0
    meaning, queries = Meaning(source, target), np.arange(50)
    assert (meaning.propose(queries)[:-1, 0] == queries[:-1]).all()
    features = meaning.features(queries, queries[:, None])
    assert features["has encoder"].ravel().tolist() == [1] * 49 + [0]


def test_a_new_kind_needs_only_its_own_class():
    class Next(Evidence):
        def propose(self, queries):
            return queries[:, None] + [0, 1, 1]

        def features(self, queries, candidates):
            return {"next": candidates > queries[:, None]}

        def reasons(self, features):
            return {"comes next": features["next"]}

    model = Model(["next", "unused"], np.array([[np.log(2)], [9]], np.float32), np.zeros(0))
    ranking = rank([Next()], model, np.array([4]))
    assert ranking.candidates.tolist() == [[5, 4, -1]]
    assert ranking.confidence[0] == pytest.approx([2 / 4, 1 / 4, 0])
    assert ranking.why[0, :2].tolist() == ["comes next", ""]
