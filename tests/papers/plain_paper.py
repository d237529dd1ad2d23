"""The sparsification paper, step by step, in plain Python and without the library."""

import math
from collections import Counter, defaultdict
from statistics import fmean, pstdev


def count_neighbours(sentences, window):
    counts = Counter()
    for sentence in sentences:
        for i, word in enumerate(sentence):
            for j, context in enumerate(sentence):
                if 0 < abs(i - j) <= window:
                    counts[word, context] += 1
    return counts


def ppmi(counts, smoothing=1):
    """Each word's positive entries."""
    of_word, of_context = Counter(), Counter()
    for (word, context), count in counts.items():
        of_word[word] += count
        of_context[context] += count
    total = sum(count**smoothing for count in of_context.values())
    vectors = defaultdict(dict)
    for (word, context), count in counts.items():
        value = math.log(count * total / (of_word[word] * of_context[context] ** smoothing))
        if value > 0:
            vectors[word][context] = value
    return vectors


def pairs_and_distractors(dictionary, source_sentences, target_sentences, min_count):
    sources, targets = (
        {word for word, n in Counter(w for s in side for w in s).items() if n >= min_count}
        for side in (source_sentences, target_sentences)
    )
    pairs = {(s, t) for s, t in dictionary if s in sources and t in targets}
    return pairs, {t for _, t in dictionary if t in targets} - {t for _, t in pairs}


def unit(vector):
    length = math.hypot(*vector) or 1
    return [x / length for x in vector]


def features(vectors, word, seeds):
    def cosine(u, v):
        lengths = math.hypot(*u.values()) * math.hypot(*v.values())
        return sum(u[context] * v[context] for context in u.keys() & v.keys()) / (lengths or 1)

    return unit([cosine(vectors[word], vectors[seed]) for seed in seeds])


def sparsify(rows, a, order):
    """Equal entries of a column go together, and only if the last of them would qualify."""
    columns = []
    for column in zip(*rows, strict=True):
        for x in sorted(set(column), reverse=order == "largest"):
            others = math.fsum(column) - x * column.count(x)
            if 0 <= x <= a * others / (len(rows) - 1):
                column = [0.0 if value == x else value for value in column]
        columns.append(column)
    return list(zip(*columns, strict=True))


def evaluate(queries, candidates, answers, metric):
    """`answers` holds each query's right candidates. Of tied candidates, the first is retrieved."""
    if metric == "cosine":
        queries, candidates = [*map(unit, queries)], [*map(unit, candidates)]
    ranks, retrieved = [], [0] * len(candidates)
    for query, right in zip(queries, answers, strict=True):
        if metric == "cosine":
            scores = [sum(x * y for x, y in zip(query, c, strict=True)) for c in candidates]
        else:
            scores = [-math.dist(query, c) for c in candidates]
        ranking = sorted(range(len(candidates)), key=lambda c: -scores[c])
        best = max(scores[c] for c in right)
        ranks.append(fmean(rank for rank, c in enumerate(ranking, 1) if scores[c] == best))
        for c in ranking[:10]:
            retrieved[c] += 1
    mean, spread = fmean(retrieved), pstdev(retrieved)
    return {
        "mrr": 100 * fmean(1 / rank for rank in ranks),
        "p1": 100 * fmean(rank <= 1 for rank in ranks),
        "p10": 100 * fmean(rank <= 10 for rank in ranks),
        "skewness": fmean(((n - mean) / spread) ** 3 for n in retrieved),
    }


def sweep(source_sentences, target_sentences, seeds, tests, distractors, a_values, window=4):
    """One split's figures, by (method, order, a, metric)."""
    source = ppmi(count_neighbours(source_sentences, window))
    target = ppmi(count_neighbours(target_sentences, window))
    asked = sorted({s for s, _ in tests})
    offered = sorted({t for _, t in tests} | distractors)
    answers = [[offered.index(t) for s, t in tests if s == query] for query in asked]
    rows = [features(source, word, [s for s, _ in seeds]) for word in asked]
    centre = [fmean(column) for column in zip(*rows, strict=True)]
    rows += [features(target, word, [t for _, t in seeds]) for word in offered]
    spaces = {
        ("raw", "", ""): rows,
        ("centering", "", ""): [[x - c for x, c in zip(row, centre, strict=True)] for row in rows],
    }
    for order in ("smallest", "largest"):
        spaces |= {("sparsification", order, a): sparsify(rows, a, order) for a in a_values}
    return {
        (*setting, metric): evaluate(space[: len(asked)], space[len(asked) :], answers, metric)
        for setting, space in spaces.items()
        for metric in ("euclidean", "cosine")
    }
