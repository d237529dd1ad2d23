"""The features of each shortlisted pair, in the groups that the benchmark switches off in turn."""

import numpy as np
from scipy import sparse

from hubless.corpus.tokens import Pos
from hubless.ranking.answers import Side
from hubless.ranking.shortlist import pair_dots, sparse_pair_dots
from hubless.synonyms.evidence import Evidence
from hubless.synonyms.spaces import flatten
from hubless.synonyms.spelling import KANJI, NEGATION, Difference, Sequences, incidence, pieces
from hubless.ranking.sounds import KATAKANA
from hubless.vectors.svd import unit_sparse_rows

Features = dict[str, np.ndarray]

SENTENCES_KEPT = 1_000
CLASSES = [
    [Pos.NOUN, Pos.ADVERBIAL_NOUN],
    [Pos.NAME],
    [Pos.VERBAL_NOUN],
    [Pos.ADJECTIVAL_NOUN, Pos.ADJECTIVE],
    [Pos.VERB],
    [Pos.ADVERB],
    [Pos.SUFFIX, Pos.COUNTER],
]


def look_up(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The entries at these places, and 0 where either index is -1."""
    rows, columns = np.broadcast_arrays(rows, columns)
    values, valid = np.zeros(rows.shape, np.float32), (rows >= 0) & (columns >= 0)
    if valid.any():
        values[valid] = matrix[rows[valid], columns[valid]]
    return values


class Describer:
    def __init__(self, side: Side, evidence: Evidence) -> None:
        terms = self.terms = side.terms
        self.evidence = evidence
        self.views = {name: flatten(view, 1) for name, view in terms.views.items()}
        self.has_vector = evidence.skipgram.any(axis=1)
        self.frequency = np.log(terms.counts / terms.counts.min())
        self.classes = np.sqrt(np.column_stack([*map(terms.share, CLASSES)]), dtype=np.float32)
        self.letters, self.words = Sequences(terms.keys), Sequences(terms.words)
        self.row_of_word = np.array([*(terms.row.get(w, -1) for w in self.words.numbers), -1])
        self.row_of_letter = np.array([*(terms.row.get(w, -1) for w in self.letters.numbers), -1])
        self.is_kanji = np.array([*(bool(KANJI.match(w)) for w in self.letters.numbers), False])
        holds = incidence(map(pieces, terms.words))
        rarity = np.log((len(terms) + 1) / holds.sum(axis=0).clip(1))
        self.pieces = unit_sparse_rows(sparse.csr_array(holds * rarity))
        self.negated = np.array([bool(NEGATION.search(key)) for key in terms.keys])
        self.positive = np.array([terms.row.get(NEGATION.sub("", key), -1) for key in terms.keys])
        self.script = np.array(
            [
                0 if KANJI.search(k) else 1 if KATAKANA.fullmatch(k) else 2 if k.isascii() else 3
                for k in terms.keys
            ]
        )
        self.capital = np.array([name != name.lower() for name in terms.names])
        self.abbreviation = np.array([name.isupper() for name in terms.names])
        self.name = np.maximum(
            terms.share([Pos.NAME]), self.classes[self.row_of_word[self.words.items[:, 0]], 1] ** 2
        )
        self.sentences = _sentences(side)
        self.contrasts = evidence.links["joined"] + evidence.links["listed"]
        self.swaps = {"letter": self._swaps(self.letters), "word": self._swaps(self.words)}

    def _swaps(self, sequences):
        rows = np.arange(len(self.terms))
        candidates = self.evidence.candidates
        d = sequences.compare(rows, candidates)
        swap = (d.longer_rest == 1) & (d.start + d.end > 0) & (candidates >= 0)
        q, c = rows[np.nonzero(swap)[0]], candidates[swap]
        close = np.einsum("ij,ij->i", self.evidence.contexts[q], self.evidence.contexts[c]) > 0.3
        sound = self.evidence.variants["sound"]
        at = d.ours[swap] + 1, d.theirs[swap] + 1
        size = (len(sequences.numbers) + 1,) * 2
        return [
            sparse.csr_array((v.astype(np.float32), at), shape=size)
            for v in (close, look_up(self.contrasts, q, c) > 0, close & (sound[q] == sound[c]))
        ]

    def describe(self, queries):
        e, T = self.evidence, self.terms
        c, q = e.candidates[queries], queries[:, None]
        dots = lambda s: pair_dots(s[queries], s, c)
        f = {"constant": np.ones(1)}
        x = dots(e.contexts)
        both = self.has_vector[q] & self.has_vector[c]
        low = np.minimum(self.frequency[q], self.frequency[c])
        f |= {n: 5 * dots(v) for n, v in self.views.items()}
        f |= {
            "context": 5 * x,
            "context2": 5 * x * abs(x),
            "contextlow": x * low,
            "skipgram": 5 * np.where(both, dots(e.skipgram), x * 0.7),
            "both": both,
            "onevec": self.has_vector[q] != self.has_vector[c],
            "colloc": 10 * sparse_pair_dots(T.collocates[queries], T.collocates, c),
            "hubq": 5 * e.nearest[q, :10].mean(-1),
            "hubc": 5 * e.nearest[:, :10].mean(-1)[c],
            "bestq": 5 * e.nearest[q, 0],
            "bestc": 5 * e.nearest[c, 0],
            "rankq": np.log1p((e.nearest[q] > x[..., None] + 1e-5).sum(-1)),
            "rankc": np.log1p((e.nearest[c] > x[..., None] + 1e-5).sum(-1)),
            "fq": self.frequency[q],
            "fc": self.frequency[c],
            "fgap": abs(self.frequency[q] - self.frequency[c]),
            "class": 2 * dots(self.classes),
            "nameq": self.name[q],
            "namec": self.name[c],
            "names": self.name[q] * self.name[c],
            "burst": abs(np.log(T.documents[q] / T.documents[c])),
            "spreadc": np.log(T.documents[c]),
            "spreadq": np.log(T.documents[q]),
            "wholec": (T.whole / T.counts)[c],
            "wholeq": (T.whole / T.counts)[q],
        }
        k = dots(e.pieces)
        sh = sparse_pair_dots(self.pieces[queries], self.pieces, c)
        kk = (self.script[q] == 0) & (self.script[c] == 0)
        f |= {
            "pieces": 5 * k,
            "pieceskk": 5 * k * kk,
            "kk": kk,
            "shared": sh,
            "anyshared": sh > 0,
            "sharedx": 5 * sh * x,
            "kata-native": (self.script[q] == 1) != (self.script[c] == 1),
            "katakata": (self.script[q] == 1) & (self.script[c] == 1),
            "latin": (self.script[q] == 2) != (self.script[c] == 2),
        }
        same = {n: (v[q] == v[c]) & (v[q] >= 0) for n, v in e.variants.items()}
        same["initials"] &= self.abbreviation[q] != self.abbreviation[c]
        L, W = self.letters.compare(queries, c), self.words.compare(queries, c)
        ll = np.minimum(self.letters.lengths[q], self.letters.lengths[c])
        for n, v in same.items():
            f["same " + n] = v
            f["samex " + n] = 3 * v * x
        f["soundshared"] = same["sound"] * (sh > 0)
        f["soundkana"] = same["sound"] * ~kk
        f["soundlen"] = same["sound"] * np.log(ll)
        f["soundname"] = same["sound"] * np.maximum(self.name[q], self.name[c])
        f["loanlen"] = same["loan"] * np.log(ll)
        cq, cc = self.words.lengths[q] > 1, self.words.lengths[c] > 1
        variant = same["sound"] | same["loan"]
        part = (W.shorter_rest == 0) & ~variant
        sib = (W.shorter_rest > 0) & (W.start + W.end > 0) & ~variant
        f |= {
            "compq": cq,
            "compc": cc,
            "compboth": cq & cc,
            "wpart": part,
            "whead": part & (W.end > 0),
            "wpartx": 3 * part * x,
            "wsib": sib,
            "wsibx": 3 * sib * x,
            "wsibhead": sib & (W.end > 0),
            "wsibname": sib * np.maximum(self.name[q], self.name[c]),
            "lpart": (L.shorter_rest == 0) & ~part,
            "lpart1": (L.shorter_rest == 0) & (L.longer_rest == 1),
            "abbr": (L.within > 0)
            & ((L.shorter_rest > 0) | (L.start > 0) & (L.end > 0))
            & (ll > 1),
            "lstart": L.start / ll,
            "lend": L.end / ll,
            "single": ll == 1,
            "near": (L.longer_rest <= 2) & (ll >= 4) & ~kk & ~cq & ~cc,
            "neg": self.negated[q] != self.negated[c],
            "opposite": (self.positive[q] == c) | (self.positive[c] == q),
        }
        ws = sib & (W.longer_rest == 1)
        a, b = self.row_of_word[W.ours], self.row_of_word[W.theirs]
        ws &= (a >= 0) & (b >= 0)

        def sw(s, m, a, b):
            o = np.zeros(c.shape, np.float32)
            o[m] = np.einsum("ij,ij->i", s[a[m]], s[b[m]])
            return o

        f |= {
            "wswap": ws,
            "wswapx": 3 * sw(e.contexts, ws, a, b),
            "wswapk": 3 * sw(e.pieces, ws, a, b),
            "wswapcon": ws * np.log1p(look_up(self.contrasts, a, b)),
        }
        ls = (
            (L.longer_rest == 1)
            & (L.shorter_rest == 1)
            & (L.start + L.end > 0)
            & self.is_kanji[L.ours]
            & self.is_kanji[L.theirs]
            & ~variant
        )
        a, b = self.row_of_letter[L.ours], self.row_of_letter[L.theirs]
        f |= {"lswap": ls, "lswapcon": ls * np.log1p(look_up(self.contrasts, a, b))}
        for n, d in (("letter", L), ("word", W)):
            m = (d.longer_rest == 1) & (d.start + d.end > 0)
            cl, con, snd = (
                look_up(t, np.where(m, d.ours + 1, -1), d.theirs + 1) for t in self.swaps[n]
            )
            s = d.shorter_rest == 1
            f |= {
                n + " swaps": np.log1p(cl) * s,
                n + " adds": np.log1p(cl) * ~s,
                n + " swapcon": np.log1p(con),
                n + " swapsnd": snd / (cl + 1),
            }
        n = np.minimum(T.counts[q], T.counts[c])
        for name, m in e.links.items():
            v = look_up(m, q, c)
            f[name] = np.log1p(v)
            f[name + " rate"] = 3 * np.sqrt(v / n)
            f[name + " any"] = v > 0
        tog = sparse_pair_dots(self.sentences[queries], self.sentences, c)
        f |= {
            "together": 3 * np.sqrt(tog / n),
            "togetherlog": np.log1p(tog),
            "togetherx": 5 * np.sqrt(tog / n) * x,
        }
        for k_ in ("together", "togetherlog", "togetherx"):
            f[k_] = f[k_] * (L.shorter_rest > 0)
        return c, f


def _sentences(side: Side) -> sparse.csr_array:
    o = side.terms.occurrences
    s = side.store.sentences.searchsorted(o.indices, "right") - 1
    m = sparse.csr_array(
        (np.ones(len(s), np.float32), s.astype(np.int32), o.indptr.copy()),
        shape=(o.shape[0], len(side.store.sentences)),
    )
    m.sum_duplicates()
    m.data[:] = 1
    return m
