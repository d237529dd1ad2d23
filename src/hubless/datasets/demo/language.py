"""The model behind the demo's text.

A document keeps to a topic, and a sentence's subject tends to bring its own companions: a few
nouns, verbs and adjectives. The two languages agree on only some of these, and on frequencies only
roughly. Every sentence is drawn afresh, so neither corpus translates the other.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from hubless.datasets.demo.words import Word
from hubless.formats.tables import StrPath
from hubless.progress import Progress

Ids = NDArray[np.int64]

NOUN, VERB, ADJECTIVE = range(3)
# What fills {0}, the subject, and {1} to {4} in a pattern for sentences.
SLOT_KINDS = (NOUN, NOUN, NOUN, VERB, ADJECTIVE)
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


class Kind(NamedTuple):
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


def imagine_world(kinds: list[list[Word]], random: Generator) -> list[Kind]:
    """Give the nouns, verbs and adjectives their frequencies, and each noun its companions."""
    world = []
    topics = np.array([noun.topic for noun in kinds[NOUN]])
    for words, number in zip(kinds, COMPANIONS, strict=True):
        frequencies = np.minimum(1 + random.pareto(FREQUENCY_TAIL, len(words)), LARGEST_FREQUENCY)
        urn = _Urn(words, frequencies, random)
        world.append(Kind(words, frequencies, urn.draw(np.repeat(topics[:, None], number, 1))))
    return world


class Language:
    """One language's own frequencies, companions, spellings and grammar."""

    def __init__(
        self,
        world: list[Kind],
        spell: Callable[[Word], Sequence[str]],
        sentences: Sequence[str],
        random: Generator,
    ) -> None:
        self.random = random
        self.urns: list[_Urn] = []
        self.companions: list[Ids] = []
        self.spellings: list[NDArray] = []  # for each word, a row of texts
        self.sentences = np.array(sentences, dtype=object)
        for words, frequencies, companions in world:
            own_frequencies = frequencies * random.lognormal(0, FREQUENCY_DRIFT, len(words))
            urn = _Urn(words, own_frequencies, random)
            self.urns.append(urn)
            unshared = random.random(companions.shape) < UNSHARED_COMPANIONS
            unshared |= frequencies[companions] == 0
            own = urn.draw(np.broadcast_to(self.urns[NOUN].topics[:, None], companions.shape))
            self.companions.append(np.where(unshared, own, companions))
            rows = (islice(cycle(spell(word)), SPELLING_TURNS) for word in words)
            self.spellings.append(np.array([list(row) for row in rows], dtype=object))

        # Some nouns keep to their companions. Others go with any word, and become hubs.
        self.loyalty = random.beta(COMPANION_SHARE, 1 - COMPANION_SHARE, len(world[NOUN].words))

    def write(self, path: StrPath, documents: int) -> None:
        progress = Progress(f"Writing {Path(path).name}", documents, "documents")
        with Path(path).open("wb") as file:
            for start in range(0, documents, DOCUMENTS_PER_BATCH):
                batch = min(DOCUMENTS_PER_BATCH, documents - start)
                sentences = self._phrase(self._choose_words(batch))
                for _ in range(batch):
                    file.write(f"{''.join(islice(sentences, SENTENCES_PER_DOCUMENT))}\n".encode())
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

    def _phrase(self, chosen: list[Ids]) -> Iterator[str]:
        count = len(chosen[0])
        spelled = [
            self.spellings[kind][words, self.random.integers(SPELLING_TURNS, size=count)]
            for kind, words in zip(SLOT_KINDS, chosen, strict=True)
        ]
        patterns = self.sentences[self.random.integers(len(self.sentences), size=count)]
        return map(str.format, patterns, *spelled)
