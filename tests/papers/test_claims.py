import re

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from hubless.papers import printed
from hubless.papers.claims import FAILS, HOLDS, INCONCLUSIVE, judge
from hubless.papers.skipgram.claims import experiment_claims
from hubless.papers.skipgram.cosines import count_senses
from hubless.papers.skipgram.experiments import run_experiments
from hubless.papers.sparsification.claims import sweep_claims
from hubless.papers.sparsification.sweep_table import (
    CENTERING,
    FIGURES,
    METRICS,
    RAW,
    Sweep,
    sparsified,
)


def verdicts(claims, start):
    return [claim.verdict for claim in claims if claim.claim.startswith(start)]


def printed_row(method):
    return [printed.SWEEP.values(method, m, figure)[0] for m in METRICS for figure in FIGURES]


def test_published_values_are_those_of_the_papers(shared_data):
    first, second = (
        (shared_data.parent / f"papers/{name}.txt").read_text("utf-8")
        for name in ("sparsification", "synonyms")
    )
    rows = re.findall(r"^(\d\.\d)(?: \(raw\))?((?:\t[\d.]+){4})$", first, re.MULTILINE)
    assert [float(a) for a, _ in rows] == printed.SWEEP.a_values
    for a, row in rows:
        assert printed_row(sparsified("largest", float(a))) == [*map(float, row.split())]
    assert "raw\t{}\t{}\t{}\t{}\n".format(*printed_row(RAW)) in first
    assert "centering\t-\t-\t{2}\t{3:.2f}\n".format(*printed_row(CENTERING)) in first
    for wording in ["(en)\t{source:,}", "(ja)\t{target:,}", "数\t{pair:,}\n非", "{distractor:,}"]:
        assert wording.format(**printed.DATASET) in first

    theirs = printed.EXPERIMENTS
    # The scan misreads キー.
    pairs = re.findall(r"^(\w+)[,、] ?(\w+)\t(-?0\.\d+)$", second.replace("丰一", "キー"), re.M)
    assert [(one, other, round(float(cosine), 3)) for one, other, cosine in pairs] == [
        tuple(pair.values()) for pair in theirs["highest"] + theirs["lowest"]
    ]
    for wording in [
        "除いた{vocabulary} 語",
        "次元は{dimensions}、",
        "{pairs}対を正例",
        "正例では {mean_synonym}, 負例では {mean_random} ",
        "t 統計量は {t} ",
        "正答率が{accuracy}%、精度と再現率は{precision} と{recall}、F値は{f1} ",
        "正例\t{confusion[0][0]}\t{confusion[0][1]}\nクラス\t負例\t{confusion[1][0]}\t{confusion[1][1]}",
    ]:
        assert wording.format(**theirs) in second


def test_a_verdict_is_a_two_sided_t_test():
    seen = set()
    for margins in np.random.default_rng(0).normal(np.linspace(-3, 3, 200)[:, None], 1, (200, 4)):
        test = ttest_1samp(margins, 0)
        expected = INCONCLUSIVE if test.pvalue > 0.05 else HOLDS if test.statistic > 0 else FAILS
        assert judge(margins.mean(), margins.std(ddof=1), 4) == expected
        seen.add(expected)
    assert len(seen) == 3


def like_the_paper(splits=4, a_values=printed.SWEEP.a_values, sign=1):
    """The published figures, on splits that differ much but move together."""
    return Sweep(
        {
            key: [sign * value + 0.5 * split for split in range(splits)]
            for key, (value,) in printed.SWEEP.by_split.items()
            if not key[0].order or key[0].a in a_values
        }
    )


def test_the_papers_own_figures_bear_out_its_claims_but_for_one_tie():
    claims = list(sweep_claims(like_the_paper(), "smallest"))
    assert [(c.published, c.verdict) for c in claims if c.verdict != HOLDS] == [
        ("23.3 against 23.3 (a = 2.5)", INCONCLUSIVE)
    ]


def test_the_opposite_figures_refute_them():
    claims = list(sweep_claims(like_the_paper(sign=-1), "smallest"))
    assert {claim.verdict for claim in claims if "centering" not in claim.claim} == {FAILS}


def test_one_split_decides_nothing():
    assert set(verdicts(sweep_claims(like_the_paper(1), "smallest"), "")) == {INCONCLUSIVE}


@pytest.mark.parametrize("a_values", [[2], [0, 2], [1, 2], [1, 3]])
def test_thresholds_that_were_not_tried_decide_nothing(a_values):
    claims = list(sweep_claims(like_the_paper(a_values=a_values), "smallest"))
    assert verdicts(claims, "The derived") + verdicts(claims, "Too large") == [INCONCLUSIVE] * 6


def claims_on(vectors):
    """Words 2i and 2i + 1 are synonyms among the first 600."""
    words = [f"w{number}" for number in range(len(vectors))]
    known = [*zip(words[:600:2], words[1:600:2], strict=True)]
    return list(experiment_claims(run_experiments(words, vectors, known, seed=0)))


@pytest.mark.parametrize(("sign", "verdict"), [(1, HOLDS), (-1, FAILS)])
def test_words_that_bridge_two_synonyms_count_as_having_several_senses(sign, verdict):
    """Words 0 to 299 form chains of three, and 300 to 599 triangles."""
    words = [f"w{number}" for number in range(600)]
    ends = [(n + i, n + j) for n in range(0, 600, 3) for i, j in [(0, 1), (1, 2)]]
    known = [(words[i], words[j]) for i, j in ends + [(n, n + 2) for n in range(300, 600, 3)]]
    assert count_senses(known) == dict.fromkeys(words, 1) | dict.fromkeys(words[1:300:3], 2)
    random = np.random.default_rng(0)
    likeness = np.repeat([1 - sign, 1 + sign], 300)[:, None]
    vectors = random.normal(size=(600, 20)) + likeness * random.normal(size=(200, 20)).repeat(3, 0)
    claims = experiment_claims(run_experiments(words, vectors, known, seed=0))
    assert verdicts(claims, "Synonyms with a low cosine") == [verdict]


def test_similar_vectors_pass_the_cosine_test_alone():
    vectors = np.random.default_rng(0).normal(size=(600, 20))
    vectors[1::2] += vectors[::2]
    claims = claims_on(vectors)
    assert verdicts(claims, "Synonyms have a higher") == [HOLDS]
    assert HOLDS not in verdicts(claims, "A linear SVM")
    assert verdicts(claims, "A few") + verdicts(claims, "The ten") == [INCONCLUSIVE] * 3


@pytest.mark.parametrize(("marked", "shift", "few"), [(1, 4, HOLDS), (20, 0.5, FAILS)])
def test_a_mark_on_listed_words_passes_the_svm_tests(marked, shift, few):
    vectors = np.random.default_rng(0).normal(size=(6000, 20))
    vectors[:600, :marked] += shift
    claims = claims_on(vectors)
    assert verdicts(claims, "A linear SVM") == [HOLDS]
    assert verdicts(claims, "The SVM's hyperplane") == [HOLDS]
    assert verdicts(claims, "A few") == [few] * 2
