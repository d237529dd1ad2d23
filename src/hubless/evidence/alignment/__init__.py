"""What translated text says: the spans that a term's words are linked to, and shared segments."""

import numpy as np
from scipy import sparse

from hubless.corpus.layout import Layout
from hubless.corpus.store import TokenStore
from hubless.evidence import Evidence, Features
from hubless.evidence.alignment.segments import translated_segments
from hubless.evidence.alignment.text import Text, evident_pairs, span_around
from hubless.evidence.alignment.votes import LEAST_SHARE, TALLIES, Votes, vote
from hubless.evidence.alignment.words import link_words
from hubless.formats.tables import StrPath
from hubless.ranking.shortlist import sparse_pair_dots
from hubless.terms.catalogue import Catalogue

# Imagined beside the real ones, so that a share of very few is not taken at its word.
STRAY_VOTE, STRAY_SEGMENT = 0.3, 0.5
OFTEN = 0.3  # a share of the votes that is worth telling the reviewer about


def align(stores: list[StrPath], source_terms: Catalogue) -> tuple[np.ndarray, Votes]:
    """The translated segments, and what each term is linked to in them."""
    source, target = texts = [Text.of(TokenStore(store)) for store in stores]
    evident = evident_pairs(source, target)
    translated = translated_segments(texts, [*map(Layout, stores)], evident)
    if not len(translated):
        return translated, Votes([], np.empty(0), np.empty(0))
    links = link_words(source, target, translated, evident)
    return translated, vote(source, target, source_terms.occurrences, links)


class Alignment(Evidence):
    def __init__(
        self, source: Catalogue, target: Catalogue, translated: np.ndarray, votes: Votes
    ) -> None:
        rows = np.array([*(target.row.get(key, -1) for key in votes.keys), -1])
        self.spans, self.tallies = rows[votes.spans], votes.tallies
        self.segments = _segments(source, translated[:, :2]), _segments(target, translated[:, 2:])
        self.uses = [np.diff(side.indptr).astype(np.float32) for side in self.segments]
        # The most segments in which any one source is linked to each target.
        self.most_links = np.zeros(len(target) + 1, np.float32)
        np.maximum.at(self.most_links, self.spans, self.tallies[..., 0] * self.uses[0][:, None])

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.spans[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        own, other = self.uses[0][queries, None], self.uses[1][candidates]
        together = sparse_pair_dots(self.segments[0][queries], self.segments[1], candidates)
        dice = 2 * together / (own + other + 1)
        return self._link_features(queries, candidates) | {
            "is translated": own > 0,
            "translated, times": np.log1p(own),
            "together, Dice": np.sqrt(dice),
            "together, against the best": dice / dice.max(axis=1, keepdims=True).clip(LEAST_SHARE),
            "together, share of the source": together / (own + STRAY_SEGMENT),
            "together, share of the target": together / (other + STRAY_SEGMENT),
            "never together": (together == 0) & (own > 0),
        }

    def _link_features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        is_span = candidates[..., None] == self.spans[queries, None]
        is_span[candidates < 0] = False
        tallies = np.moveaxis(is_span.astype(np.float32) @ self.tallies[queries], -1, 0)
        share, *_, source_whole, target_whole, both_alone = tallies
        best, links = self.tallies[queries, :1, 0], share * self.uses[0][queries, None]
        of_target = links / (self.uses[1][candidates] + STRAY_SEGMENT)
        return {
            **{f"linked, {name}": tally for name, tally in zip(TALLIES, tallies, strict=True)},
            "linked": share > 0,
            "linked, share of the whole": _shares(links * source_whole * target_whole),
            "linked, share of the alone": _shares(links * both_alone),
            "linked, log share": np.log(share.clip(LEAST_SHARE) / LEAST_SHARE),
            "linked, root share": np.sqrt(share),
            "linked, against the best": share / best.clip(LEAST_SHARE),
            "linked, best share": best,
            "linked, times": np.log1p(links),
            "linked, share of the target": np.sqrt(of_target.clip(max=1)),
            "linked, against rivals": links / self.most_links[candidates].clip(LEAST_SHARE),
        }

    def reasons(self, features: Features) -> Features:
        often = features["linked, share"] >= OFTEN
        return {
            "your documents translate it so": often,
            "your documents sometimes translate it so": features["linked"] & ~often,
        }


def _shares(links: np.ndarray) -> np.ndarray:
    return links / (links.sum(axis=1, keepdims=True) + STRAY_VOTE)


def _segments(terms: Catalogue, spans: np.ndarray) -> sparse.csr_array:
    """Terms by the translated segments that hold them."""
    found = terms.occurrences.tocoo()
    segments = span_around(spans, found.col, found.col + 1)
    inside = segments >= 0
    entries = np.ones(inside.sum(), np.float32), (found.row[inside], segments[inside])
    return sparse.csr_array(entries, shape=(len(terms), len(spans))).sign()
