"""Find the text that is translated: the units of memories, and paragraphs of paired documents."""

import logging
import re
from collections import Counter
from pathlib import PurePosixPath
from zlib import crc32

import numpy as np
from scipy import sparse

from hubless.corpus.layout import Layout
from hubless.evidence.alignment.paragraphs import Paragraphs, pair_paragraphs
from hubless.evidence.alignment.text import Text
from hubless.evidence.alignment.words import link_words

LONGEST_PARAGRAPH = 300  # tokens; a longer one is aligned sentence by sentence
LONGEST_UNIT = 600  # tokens; the words of a longer one are not aligned
MOST_TO_LEARN_FROM = 30_000  # pairs of paragraphs, between the two rounds
CUE_DOUBT = 30.0  # added to a paragraph's squared length, so that one common cue proves little
LANGUAGE_NAMES = {
    "en": "eng|english|e|英語版?|英文|英訳?",
    "ja": "jp|jpn|japanese|j|日本語版?|和文|和訳?",
}

logger = logging.getLogger(__name__)


def translated_segments(
    texts: list[Text], layouts: list[Layout], evident: np.ndarray
) -> np.ndarray:
    """Rows of (source start, end, target start, end), in tokens."""
    units = _units(*layouts)
    files = pair_files(layouts, [text.store.language for text in texts])
    paragraphs = np.empty((0, 4), int)
    if len(files):
        spans = [*map(_paragraphs, texts, layouts, files.T)]
        paragraphs = _pair(texts, spans, evident)
        # What the first round pairs teaches words, with which the second pairs more.
        if len(taught := _worth_aligning(texts, np.vstack([units, paragraphs]))):
            sample = taught[:: -(-len(taught) // MOST_TO_LEARN_FROM)]
            lexicon = link_words(texts[0], texts[1], sample, evident).lexicon
            paragraphs = _pair(texts, spans, np.vstack([evident, lexicon]))
    units, paragraphs = (_worth_aligning(texts, found) for found in (units, paragraphs))
    logger.info(f"{len(units):,} units and {len(paragraphs):,} paragraphs are translated.")
    return np.vstack([units, paragraphs])


def pair_files(layouts: list[Layout], languages: list[str]) -> np.ndarray:
    """Rows of (source file, target file) whose names differ only in language tags and type.

    Names are compared with their folders, and then without. A last file on each side is a pair too.
    """
    codes = "|".join(LANGUAGE_NAMES.get(code, code) + f"|{code}" for code in languages)
    tag = re.compile(rf"(?<![a-z])({codes})([-_](us|gb|jp))?(?![a-z])")

    def bare(name: str, folders: int) -> str:
        path = PurePosixPath(name.casefold())
        stem = re.sub(r"(\.\w{2,5})?(\.gz|\.bz2|\.xz)?$", "", "/".join(path.parts[-1 - folders :]))
        return re.sub(r"[\W_]+", "", tag.sub("", stem))

    left = [dict.fromkeys(np.unique(side.files[side.units == 0]).tolist()) for side in layouts]
    pairs = []
    for name_of in (lambda n: bare(n, len(n)), lambda n: bare(n, 0), lambda _: ""):
        source, target = (
            _unambiguous({file: name_of(layout.names[file]) for file in files})
            for layout, files in zip(layouts, left, strict=True)
        )
        for name in (name for name in source if name in target):
            pairs.append((source[name], target[name]))
            del left[0][source[name]], left[1][target[name]]
    return np.array(pairs, int).reshape(-1, 2)


def _unambiguous(names: dict[int, str]) -> dict[str, int]:
    uses = Counter(names.values())
    return {name: file for file, name in names.items() if uses[name] == 1}


def _units(source: Layout, target: Layout) -> np.ndarray:
    shared, ours, theirs = np.intersect1d(source.units, target.units, return_indices=True)
    order = np.argsort(ours[shared != 0])
    ours, theirs = ours[shared != 0][order], theirs[shared != 0][order]
    edges = [
        side.segments[own + end]
        for side, own in ((source, ours), (target, theirs))
        for end in (0, 1)
    ]
    return np.column_stack(edges)


def _worth_aligning(texts: list[Text], segments: np.ndarray) -> np.ndarray:
    """Not the overlong, nor those left untranslated, which would teach that a word stays as it is."""
    digests = []
    for text, spans in zip(texts, (segments[:, :2], segments[:, 2:]), strict=True):
        sums = np.append(
            0, np.array([*map(crc32, map(str.encode, text.keys))])[text.words].cumsum()
        )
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
