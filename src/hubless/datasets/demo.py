"""Generated English and Japanese documents: grammatical nonsense, and no evidence of quality.

A document keeps to a topic, and a sentence's subject tends to bring its own companions: a few
nouns, verbs and adjectives. The two languages agree on only some of these, and on frequencies only
roughly. Every sentence is drawn afresh, so neither corpus translates the other.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, compress, cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from hubless.datasets.demo_words import Word, invented_nouns, real_words
from hubless.formats.tables import StrPath
from hubless.progress import Progress

Ids = NDArray[np.int64]

NOUN, VERB, ADJECTIVE = range(3)
# 0 is the subject, 1 and 2 are further nouns, 3 is a verb and 4 an adjective.
SLOT_KINDS = (NOUN, NOUN, NOUN, VERB, ADJECTIVE)
ENGLISH_SENTENCES = (
    "The {4} {0} {3} the {1} with the {2}.\n",
    "The {0} of the {2} {3} the {4} {1}.\n",
    "In the {2}, the {4} {0} {3} the {1}.\n",
    "This {0} {3} the {1} and the {2}.\n",
    "The {4} {0} {3} the {1}.\n",
    "The {0} from the {1} was {4}.\n",
)
JAPANESE_SENTENCES = (
    "{4}{0}が{2}で{1}を{3}。\n",
    "{2}の{0}は{4}{1}を{3}。\n",
    "{2}では、{4}{0}が{1}を{3}。\n",
    "この{0}は{1}と{2}を{3}。\n",
    "{4}{0}が{1}を{3}。\n",
    "{1}からの{0}は{4}。\n",
)
SENTENCES_PER_DOCUMENT = 20
DOCUMENTS_PER_BATCH = 1000

COMPANIONS = (8, 3, 3)  # of each kind, for every noun
COMPANION_SHARE = 0.4  # of the words around a subject, on average
UNSHARED_COMPANIONS = 0.15  # in each language
OFF_TOPIC_SUBJECTS = 0.2
FREQUENCY_TAIL = 1.2  # Pareto's exponent; a smaller one makes common words commoner
FREQUENCY_DRIFT = 0.5  # the spread of a word's log frequency in one language
LARGEST_FREQUENCY = 40  # as a multiple of the smallest
SPELLING_TURNS = 7  # dealt out to a word and its synonyms, so the first is the commonest

# Of every ten nouns, two never occur in English and one is missing from the dictionary.
DISTRACTORS, UNLISTED = (3, 8), 5


def write_demo(
    english: StrPath,
    japanese: StrPath,
    dictionary: StrPath,
    synonyms: StrPath,
    *,
    documents: int,
    seed: int,
    invented_words: int = 0,
) -> None:
    """Write two `text` corpora of `documents` each, and two headerless two-column word lists.

    A document has about 160 English words. For benchmarks, `invented_words` adds made-up nouns;
    one document for every two of them lets nearly all occur.
    """
    nouns = real_words("noun")
    nouns += invented_nouns(invented_words, first_topic=nouns[-1].topic + 1)
    kinds = [nouns, real_words("verb"), real_words("adjective")]
    shared, english_random, japanese_random = np.random.default_rng(seed).spawn(3)

    world = []
    topics = np.array([noun.topic for noun in nouns])
    for words, number in zip(kinds, COMPANIONS, strict=True):
        frequencies = np.minimum(1 + shared.pareto(FREQUENCY_TAIL, len(words)), LARGEST_FREQUENCY)
        urn = _Urn(words, frequencies, shared)
        world.append(_Kind(words, frequencies, urn.draw(np.repeat(topics[:, None], number, 1))))

    roles = np.arange(len(nouns)) % 10
    in_english = world[NOUN].frequencies * ~np.isin(roles, DISTRACTORS)
    english_world = [world[NOUN]._replace(frequencies=in_english), *world[1:]]
    _Language(english_world, lambda word: [word.english], ENGLISH_SENTENCES, english_random).write(
        english, documents
    )
    _Language(world, lambda word: word.japanese, JAPANESE_SENTENCES, japanese_random).write(
        japanese, documents
    )
    listed = compress(nouns, roles != UNLISTED)
    _write_pairs(dictionary, ((noun.english, noun.japanese[0]) for noun in listed))
    _write_pairs(synonyms, (pair for noun in nouns for pair in combinations(noun.japanese, 2)))


def _write_pairs(path: StrPath, pairs: Iterable[tuple[str, str]]) -> None:
    Path(path).write_bytes("".join(f"{first}\t{second}\n" for first, second in pairs).encode())


class _Kind(NamedTuple):
    """What both languages know of the nouns, the verbs or the adjectives."""

    words: list[Word]
    frequencies: NDArray[np.float64]
    companions: Ids  # a row for each noun


class _Urn:
    """Draws words by frequency, from given topics or from all."""

    def __init__(self, words: list[Word], frequencies: NDArray, random: Generator) -> None:
        self.random = random
        self.tickets = np.repeat(np.arange(len(words)), np.ceil(4 * frequencies).astype(int))
        self.topics = np.array([word.topic for word in words])
        self.starts = np.searchsorted(self.topics[self.tickets], np.arange(self.topics[-1] + 2))

    def draw_any(self, number: int) -> Ids:
        return self.random.choice(self.tickets, number)

    def draw(self, topics: Ids) -> Ids:
        topics = topics % (len(self.starts) - 1)  # invented topics borrow real verbs and adjectives
        return self.tickets[self.random.integers(self.starts[topics], self.starts[topics + 1])]


class _Language:
    """One language's own frequencies, companions, spellings and grammar."""

    def __init__(
        self,
        world: list[_Kind],
        spell: Callable[[Word], Sequence[str]],
        sentences: Sequence[str],
        random: Generator,
    ) -> None:
        self.random = random
        self.urns: list[_Urn] = []
        self.companions: list[Ids] = []
        self.spellings: list[Ids] = []  # for each word, a row of places in `pieces`
        pieces: dict[str, int] = {}

        def place(text: str) -> int:
            return pieces.setdefault(text, len(pieces))

        for words, frequencies, companions in world:
            own_frequencies = frequencies * random.lognormal(0, FREQUENCY_DRIFT, len(words))
            urn = _Urn(words, own_frequencies, random)
            self.urns.append(urn)
            unshared = random.random(companions.shape) < UNSHARED_COMPANIONS
            unshared |= frequencies[companions] == 0
            own = urn.draw(np.broadcast_to(self.urns[NOUN].topics[:, None], companions.shape))
            self.companions.append(np.where(unshared, own, companions))
            rows = (islice(cycle(map(place, spell(word))), SPELLING_TURNS) for word in words)
            self.spellings.append(np.array([list(row) for row in rows]))

        # Some nouns keep to their companions. Others go with any word, and become hubs.
        self.loyalty = random.beta(COMPANION_SHARE, 1 - COMPANION_SHARE, len(world[NOUN].words))

        # A sentence is a row of fixed text and slots in turn: [text, slot, text, ... slot, text].
        self.texts = np.full((len(sentences), len(SLOT_KINDS) + 1), place(""))
        self.slots = np.full((len(sentences), len(SLOT_KINDS)), len(SLOT_KINDS))
        for row, sentence in enumerate(sentences):
            parts = re.split(r"\{(\d)\}", sentence)
            self.texts[row, : len(parts) // 2 + 1] = [place(text) for text in parts[0::2]]
            self.slots[row, : len(parts) // 2] = [int(slot) for slot in parts[1::2]]
        self.nothing, self.newline = place(""), place("\n")
        self.pieces = np.array([text.encode() for text in pieces], dtype=object)

    def write(self, path: StrPath, documents: int) -> None:
        progress = Progress(f"Writing {Path(path).name}", documents, "documents")
        with Path(path).open("wb") as file:
            for start in range(0, documents, DOCUMENTS_PER_BATCH):
                batch = min(DOCUMENTS_PER_BATCH, documents - start)
                sentences = self._phrase(self._choose_words(batch)).reshape(batch, -1)
                pieces = np.column_stack([sentences, np.full(batch, self.newline)]).ravel()
                file.write(b"".join(self.pieces[pieces[pieces != self.nothing]].tolist()))
                progress.advance(batch)

    def _choose_words(self, documents: int) -> list[Ids]:
        """For each slot, the word in every sentence."""
        nouns = self.urns[NOUN]
        topics = np.repeat(nouns.topics[nouns.draw_any(documents)], SENTENCES_PER_DOCUMENT)
        strays = self.random.random(len(topics)) < OFF_TOPIC_SUBJECTS
        subjects = np.where(strays, nouns.draw_any(len(topics)), nouns.draw(topics))
        chosen = [subjects]
        for kind in SLOT_KINDS[1:]:
            turns = self.random.integers(COMPANIONS[kind], size=len(subjects))
            faithful = self.random.random(len(subjects)) < self.loyalty[subjects]
            others = self.urns[kind].draw_any(len(subjects))
            chosen.append(np.where(faithful, self.companions[kind][subjects, turns], others))
        return chosen

    def _phrase(self, chosen: list[Ids]) -> Ids:
        """Each sentence as a row of places in `pieces`."""
        count = len(chosen[0])
        spelled = np.full((count, len(SLOT_KINDS) + 1), self.nothing)  # the last fills unused slots
        for slot, (kind, words) in enumerate(zip(SLOT_KINDS, chosen, strict=True)):
            turns = self.random.integers(SPELLING_TURNS, size=count)
            spelled[:, slot] = self.spellings[kind][words, turns]
        patterns = self.random.integers(len(self.texts), size=count)
        sentences = np.empty((count, 2 * len(SLOT_KINDS) + 1), dtype=np.int64)
        sentences[:, 0::2] = self.texts[patterns]
        sentences[:, 1::2] = np.take_along_axis(spelled, self.slots[patterns], axis=1)
        return sentences
