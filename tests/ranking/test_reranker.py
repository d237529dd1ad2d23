import numpy as np
import pytest
from scipy.optimize import minimize

from hubless.ranking.reranker import PRIOR_STRENGTH, Reranker, fit_weights, train_reranker
from hubless.ranking.shortlist import Shortlist

WEIGHTS = np.array([2.0, -1.0, -3.0])


def draw(queries, seed, wrong_labels=0.0):
    """Shortlists whose right answer, or none, follows the model with WEIGHTS."""
    rng = np.random.default_rng(seed)
    features = rng.normal(0, 2, (queries, 12, 3)).astype(np.float32)
    features[..., 2] = 1
    candidates = np.where(rng.random((queries, 12)) < 0.9, np.arange(12), -1)
    scores = np.pad(np.where(candidates >= 0, features @ WEIGHTS, -np.inf), [(0, 0), (0, 1)])
    chosen = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    chosen[rng.random(queries) < wrong_labels] = 12
    return Shortlist(candidates, features), chosen[:, None] == np.arange(12)


def test_the_fit_is_the_optimum_of_a_plainly_written_likelihood():
    shortlist, right = draw(40, 0)
    right[:10, 0] |= shortlist.candidates[:10, 0] >= 0  # several right answers
    prior = np.array([1.0, 0.0, 0.0])

    def loss(weights):
        total = PRIOR_STRENGTH * ((weights - prior) ** 2).sum() / 2
        for candidates, features, answers in zip(*shortlist, right, strict=True):
            odds = np.exp(features @ weights) * (candidates >= 0)
            total -= np.log((odds[answers].sum() or 1) / (odds.sum() + 1))
        return total

    expected = minimize(loss, prior, method="Nelder-Mead").x
    assert fit_weights(shortlist, right, prior) == pytest.approx(expected, abs=0.03)


def test_many_pairs_outweigh_a_wrong_prior():
    reranker = train_reranker(*draw(3000, 1), {"a": 0, "b": 0, "constant": 0})
    assert reranker.weights == pytest.approx(WEIGHTS, abs=0.3)


@pytest.mark.parametrize("wrong_labels", [0, 0.2])
def test_confidence_is_the_chance_of_being_right(wrong_labels):
    reranker = train_reranker(*draw(2000, 2, wrong_labels), {"a": 1, "b": 0, "constant": 0})
    shortlist, right = draw(8000, 3, wrong_labels)
    ranking = reranker.rank(shortlist)
    hits, confidence = right[np.arange(8000), ranking.candidates[:, 0]], ranking.confidence[:, 0]
    for step in np.array_split(np.argsort(confidence), 4):
        assert hits[step].mean() == pytest.approx(
            confidence[step].mean(), abs=0.08 if wrong_labels else 0.03
        )


def test_empty_places_come_last_with_no_confidence():
    shortlist = Shortlist(
        np.array([[-1, 5, 9], [-1, -1, -1]]), np.ones((2, 3, 1)) * [[9], [0], [1]]
    )
    ranking = Reranker(np.ones(1)).rank(shortlist)
    assert ranking.candidates.tolist() == [[9, 5, -1], [-1, -1, -1]]
    assert (ranking.confidence > 0).tolist() == [[True, True, False], [False] * 3]
