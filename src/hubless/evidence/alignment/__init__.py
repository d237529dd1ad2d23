"""What translated text says: the spans that a term's words are linked to, and shared segments."""

from pathlib import Path

import numpy as np
from scipy import sparse

from hubless.corpus.layout import Layout
from hubless.corpus.store import TokenStore
from hubless.evidence import Evidence, Features
from hubless.evidence.alignment.segments import translated_segments
from hubless.evidence.alignment.text import Text, evident_pairs
from hubless.evidence.alignment.votes import LEAST_SHARE, TALLIES, vote
from hubless.evidence.alignment.words import link_words
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.ranking.shortlist import sparse_pair_dots
from hubless.terms.catalogue import Catalogue

# Imagined beside the real ones, so that a share of very few is not taken at its word.
STRAY_VOTE, STRAY_SEGMENT = 0.3, 0.5
OFTEN = 0.3  # a share of the votes that is worth telling the reviewer about


def align(
    stores: list[StrPath], source_terms: Catalogue, segments: StrPath, votes: StrPath
) -> None:
    """Write the translated segments, and into the folder `votes` what each term is linked to."""
    source, target = texts = [Text.of(TokenStore(store)) for store in stores]
    evident = evident_pairs(source, target)
    translated = translated_segments(texts, [*map(Layout, stores)], evident)
    np.save(segments, translated)
    Path(votes).mkdir(parents=True, exist_ok=True)
    keys: list[str] = []
    if len(translated):
        links = link_words(source, target, translated, evident)
        keys, spans, tallies, voters = vote(source, target, source_terms.occurrences, links)
        np.savez(Path(votes, "votes.npz"), spans=spans, tallies=tallies, voters=voters)
    write_json(Path(votes, "keys.json"), keys)


def aligned_keys(votes: StrPath) -> list[str]:
    """The target's spans that are candidates, whether or not mining finds them."""
    return read_json(Path(votes, "keys.json"))


class Alignment(Evidence):
    def __init__(
        self, source: Catalogue, target: Catalogue, segments: StrPath, votes: StrPath
    ) -> None:
        stored, translated = np.load(Path(votes, "votes.npz")), np.load(segments)
        rows = np.array([*(target.row.get(key, -1) for key in aligned_keys(votes)), -1])
        self.spans, self.tallies = rows[stored["spans"]], stored["tallies"]
        self.voters = stored["voters"]
        self.segments = _segments(source, translated[:, :2]), _segments(target, translated[:, 2:])
        self.uses = [np.diff(side.indptr).astype(np.float32) for side in self.segments]
        # The most segments in which any one source is linked to each target.
        self.best_claim = np.zeros(len(target) + 1, np.float32)
        np.maximum.at(self.best_claim, self.spans, self.tallies[..., 0] * self.uses[0][:, None])

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.spans[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        """The small factors bring each feature's spread to about 1."""
        is_span = (candidates[..., None] == self.spans[queries, None]) & (
            candidates[..., None] >= 0
        )
        tallies = np.moveaxis(is_span.astype(np.float32) @ self.tallies[queries], -1, 0)
        share, best = tallies[0], self.tallies[queries, :1, 0]
        own, other = self.uses[0][queries, None], self.uses[1][candidates]
        together = sparse_pair_dots(self.segments[0][queries], self.segments[1], candidates)
        *_, source_whole, target_whole, both_alone = tallies
        whole, alone = share * own * source_whole * target_whole, share * own * both_alone
        dice = 2 * together / (own + other + 1)
        return {
            **{f"linked, {name}": 2 * tally for name, tally in zip(TALLIES, tallies, strict=True)},
            "linked, share of the whole": 2
            * whole
            / (whole.sum(axis=1, keepdims=True) + STRAY_VOTE),
            "linked, share of the alone": 2
            * alone
            / (alone.sum(axis=1, keepdims=True) + STRAY_VOTE),
            "linked, log share": (share > 0) * np.log(share.clip(LEAST_SHARE) / LEAST_SHARE) / 2,
            "linked": share > 0,
            "linked, root share": 2 * np.sqrt(share),
            "linked, against the best": 2 * share / best.clip(LEAST_SHARE),
            "linked, best share": 2 * best,
            "linked, times": np.log1p(share * own) / 2,
            "linked, share of the target": 2
            * np.sqrt((share * own / (other + STRAY_SEGMENT)).clip(max=1)),
            "linked, against rivals": 2
            * share
            * own
            / self.best_claim[candidates].clip(LEAST_SHARE),
            "is translated": own > 0,
            "translated, times": np.log1p(own) / 2,
            "together, Dice": 3 * np.sqrt(dice),
            "together, against the best": 2
            * dice
            / dice.max(axis=1, keepdims=True).clip(LEAST_SHARE),
            "together, share of the source": 2 * together / (own + STRAY_SEGMENT),
            "together, share of the target": 2 * together / (other + STRAY_SEGMENT),
            "never together": (together == 0) & (own > 0),
        }

    def reasons(self, features: Features) -> Features:
        often = features["linked, share"] >= 2 * OFTEN
        return {
            "your documents translate it so": often,
            "your documents sometimes translate it so": features["linked"] & ~often,
        }


def _segments(terms: Catalogue, spans: np.ndarray) -> sparse.csr_array:
    """Terms by the translated segments that hold them."""
    found, by_start = terms.occurrences.tocoo(), np.argsort(spans[:, 0])
    segments = by_start[spans[by_start, 0].searchsorted(found.col, "right") - 1]
    inside = (spans[segments, 0] <= found.col) & (found.col < spans[segments, 1])
    entries = np.ones(inside.sum(), np.float32), (found.row[inside], segments[inside])
    return sparse.csr_array(entries, shape=(len(terms), len(spans))).sign()
