import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from hubless.ranking.metrics import accuracy, first_right
from hubless.ranking.model import Model
from hubless.ranking.training import Lessons, adapt, fit_from_zero

NAMES, WEIGHTS = ["a", "b", "constant"], np.array([2.0, -1.0, -3.0])
ZERO = Model(NAMES, np.zeros((3, 1), np.float32), np.zeros(0, np.float32))


def draw(queries, score=lambda features: features @ WEIGHTS, places=8):
    """Shortlists whose right answer, or none, is drawn by the softmax of these scores."""
    rng = np.random.default_rng(queries)
    features = rng.normal(size=(queries, places, 3)).astype(np.float32)
    features[..., -1] = 1
    filled = rng.random((queries, places)) < 0.9
    scores = np.pad(np.where(filled, score(features), -np.inf), [(0, 0), (0, 1)])
    chosen = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    return Lessons(features, filled, chosen[:, None] == np.arange(places), np.ones(queries))


def test_both_ways_of_fitting_find_the_weights_that_drew_the_answers():
    lessons = draw(4000)
    fitted = fit_from_zero(lessons, NAMES, units=0, epochs=20, decay=0)
    for model in fitted, adapt(ZERO, lessons, 0.1):
        assert model.weights[:, 0] == pytest.approx(WEIGHTS, abs=0.2)


def test_a_strong_pull_keeps_a_few_lessons_from_moving_the_weights():
    assert abs(adapt(ZERO, draw(5), 100).weights).max() < 0.1


def test_pairs_judged_alone_equal_logistic_regression():
    lessons = draw(500)
    model = adapt(Model(NAMES, ZERO.weights, ZERO.outputs, alone=True), lessons, 2.0)
    features, right = lessons.features[lessons.filled], lessons.right[lessons.filled]
    peer = LogisticRegression(C=1 / 2.0, fit_intercept=False).fit(features, right)
    chances = model.chances(np.where(lessons.filled, 0, -1), lessons.features)[lessons.filled]
    assert chances == pytest.approx(peer.predict_proba(features)[:, 1], abs=0.01)


def test_units_learn_what_no_sum_can_and_survive_saving(tmp_path):
    def score(features):
        return 3 * abs(features[..., 0]) - 5

    model = fit_from_zero(draw(4000, score), NAMES, units=4, epochs=15, decay=0)
    model.save(tmp_path / "weights.tsv")
    fresh = draw(200, score).features
    loaded = Model.load(tmp_path / "weights.tsv").scores(fresh)
    assert loaded == pytest.approx(model.scores(fresh), abs=0.02)
    assert np.corrcoef(loaded.ravel(), score(fresh).ravel())[0, 1] > 0.97


def test_accuracy_by_hand():
    ranks = first_right(np.array([[1, 1, 0], [0, 0, 1], [0, 0, 0]], bool))
    assert accuracy(ranks, 4) == {"mrr": 33.3333, "p1": 25, "p10": 50}
