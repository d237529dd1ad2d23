"""Find the text that is translated: the units of memories, and paragraphs of paired documents."""

import logging
from zlib import crc32

import numpy as np
from scipy import sparse

from hubless.corpus.layout import Layout
from hubless.evidence.alignment.files import pair_files
from hubless.evidence.alignment.paragraphs import Paragraphs, pair_paragraphs
from hubless.evidence.alignment.text import Text
from hubless.evidence.alignment.words import link_words
from hubless.languages import language_for

LONGEST_PARAGRAPH = 300  # tokens; a longer one is aligned sentence by sentence
LONGEST_UNIT = 600  # tokens; the words of a longer one are not aligned
FIRST_ROUND, STRETCH = 15_000, 200  # paragraphs: about so many, in runs of so many
MOST_TO_LEARN_FROM = 30_000  # pairs of paragraphs, between the two rounds
CUE_DOUBT = 30.0  # added to a paragraph's squared length, so that one common cue proves little

logger = logging.getLogger(__name__)


def translated_segments(
    texts: list[Text], layouts: list[Layout], evident: np.ndarray
) -> np.ndarray:
    """Rows of (source start, end, target start, end), in tokens."""
    units = _units(*layouts)
    files = pair_files(layouts, [language_for(text.store.language) for text in texts])
    paragraphs = np.empty((0, 4), int)
    if len(files):
        spans = [*map(_paragraphs, texts, layouts, files.T)]
        paragraphs = _pair(texts, [_sample(spans[0]), spans[1]], evident)
        # What the first round pairs teaches words, with which the second pairs more.
        if len(taught := _worth_aligning(texts, np.vstack([units, paragraphs]))):
            sample = taught[:: -(-len(taught) // MOST_TO_LEARN_FROM)]
            lexicon = link_words(texts[0], texts[1], sample, evident).lexicon
            paragraphs = _pair(texts, spans, np.vstack([evident, lexicon]))
    units, paragraphs = (_worth_aligning(texts, found) for found in (units, paragraphs))
    logger.info(f"{len(units):,} units and {len(paragraphs):,} paragraphs are translated.")
    return np.vstack([units, paragraphs])


def _units(source: Layout, target: Layout) -> np.ndarray:
    shared, ours, theirs = np.intersect1d(source.units, target.units, return_indices=True)
    order = np.argsort(ours[shared != 0])
    ours, theirs = ours[shared != 0][order], theirs[shared != 0][order]
    edges = source.segments[[ours, ours + 1]], target.segments[[theirs, theirs + 1]]
    return np.vstack(edges).T


def _worth_aligning(texts: list[Text], segments: np.ndarray) -> np.ndarray:
    """Not the overlong, nor the untranslated, which would teach that a word stays as it is."""
    digests = []
    for text, spans in zip(texts, (segments[:, :2], segments[:, 2:]), strict=True):
        hashes = np.array([crc32(key.encode()) for key in text.keys])
        sums = np.append(0, hashes[text.words].cumsum())
        digests.append(np.diff(sums[text.within(spans)])[:, 0])
    longest = (segments[:, 1::2] - segments[:, ::2]).max(axis=1)
    return segments[(digests[0] != digests[1]) & (longest <= LONGEST_UNIT)]


def _paragraphs(text: Text, layout: Layout, files: np.ndarray) -> np.ndarray:
    """Rows of (start, end, place among the files), in the files' order."""
    sentences = text.store.sentences[:-1]
    sizes = np.diff(layout.segments)[layout.segments.searchsorted(sentences, "right") - 1]
    edges = np.union1d(layout.segments, sentences[sizes > LONGEST_PARAGRAPH])
    place_of_file = np.full(len(layout.names), -1)
    place_of_file[files] = np.arange(len(files))
    places = place_of_file[layout.files[layout.segments.searchsorted(edges[:-1], "right") - 1]]
    rows = np.column_stack([edges[:-1], edges[1:], places])[places >= 0]
    return rows[np.argsort(rows[:, 2], kind="stable")]


def _sample(paragraphs: np.ndarray) -> np.ndarray:
    """Each file's start, and stretches from all over the long ones."""
    places = np.arange(len(paragraphs)) - paragraphs[:, 2].searchsorted(paragraphs[:, 2])
    return paragraphs[places // STRETCH % -(-len(paragraphs) // FIRST_ROUND) == 0]


def _pair(texts: list[Text], spans: list[np.ndarray], lexicon: np.ndarray) -> np.ndarray:
    """Each pair of words in the lexicon is a cue that both sides can hold."""
    sides = []
    for text, own, words in zip(texts, spans, lexicon.T, strict=True):
        share = np.bincount(words)[words].astype(np.float32) ** -0.5
        cue_of_word = (share, (words, np.arange(len(words)))), (len(text.keys), len(words) + 1)
        cues = text.word_sets(own[:, :2]) @ sparse.csr_array(*cue_of_word)
        rarity = np.log((len(own) + 1) / np.bincount(cues.indices, minlength=len(words)).clip(1))
        cues.data *= rarity[cues.indices]
        cues.data /= np.sqrt(cues.power(2).sum(axis=1) + CUE_DOUBT).repeat(np.diff(cues.indptr))
        sides.append(Paragraphs(cues, np.log(own[:, 1] - own[:, 0], dtype=np.float32), own[:, 2]))
    sides[1].lengths[:] += sides[0].lengths.mean() - sides[1].lengths.mean()
    pairs = pair_paragraphs(*sides)
    return np.hstack([spans[0][pairs[:, 0], :2], spans[1][pairs[:, 1], :2]])
