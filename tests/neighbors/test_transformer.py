import numpy as np
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from hubless.neighbors import Sparsifier, sparsify


@parametrize_with_checks([Sparsifier()])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_fit_transform_is_the_smallest_first_rule():
    rows = np.random.default_rng(0).normal([-1, 0, 1], 1, (50, 3))
    assert np.array_equal(Sparsifier(a=3).fit_transform(rows), sparsify(rows, a=3))


def test_new_rows_meet_the_learned_cutoffs():
    sparsifier = Sparsifier().fit([[1, -1], [2, -2], [9, -9]])
    assert sparsifier.cutoffs_.tolist() == [2, -2]
    assert sparsifier.transform([[2, -1.5], [3, -3], [-1, 1]]).tolist() == [
        [0, 0],
        [3, -3],
        [-1, 1],
    ]


def test_works_before_a_neighbour_classifier():
    images, digits = load_digits(return_X_y=True)
    pipeline = make_pipeline(Sparsifier(), KNeighborsClassifier()).fit(images[::2], digits[::2])
    assert pipeline.score(images[1::2], digits[1::2]) > 0.9
    assert np.count_nonzero(pipeline[0].transform(images)) < np.count_nonzero(images)
