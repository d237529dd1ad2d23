"""The demo: generated English and Japanese, grammatical nonsense and no evidence of quality.

A sentence's subject tends to bring its own companions, which are the same in both languages.
Every sentence is drawn afresh, so neither corpus translates the other.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from hubless.formats.tables import StrPath, read_table

WORD_LIST = Path(__file__).with_name("demo-words.tsv")  # model-written
SLOTS = ("noun", "noun", "verb", "adjective")  # what fills {1} to {4}; {0} is the subject
ENGLISH = (
    "The {0} {3} the {1} with the {2}.\n",
    "In the {2}, the {0} {3} the {1}.\n",
    "This {0} {3} the {1} and the {2}.\n",
    "The {0} from the {1} was {4}.\n",
)
JAPANESE = (
    "{0}が、{2}で{1}を{3}。\n",
    "{2}では、{1}を{0}が{3}。\n",
    "この{0}は{1}と{2}を{3}。\n",
    "{1}からの{0}は{4}。\n",
)
SENTENCES_PER_DOCUMENT = 20
COMPANIONS = {"noun": 6, "verb": 2, "adjective": 2}  # of every noun
FREQUENCY_TAIL = 1.2  # Pareto's exponent; a smaller one makes common words commoner
LARGEST_FREQUENCY = 40  # as a multiple of the smallest
UNSAID = slice(3, None, 5)  # the nouns that never occur in English
UNLISTED = slice(5, None, 5)  # those that the dictionary lacks


class Word(NamedTuple):
    kind: str
    english: str
    japanese: str  # the usual word, then its synonyms, with spaces between


def real_words() -> list[Word]:
    return [Word(**row) for row in read_table(WORD_LIST)]


class _World:
    """How often each word occurs, and with which others."""

    def __init__(self, words: Sequence[Word], random: Random) -> None:
        self.random = random
        self.nouns = [word for word in words if word.kind == "noun"]
        self.unsaid = set(self.nouns[UNSAID])
        self.urns: dict[str, list[Word]] = {kind: [] for kind in COMPANIONS}
        for word in words:
            frequency = round(random.paretovariate(FREQUENCY_TAIL))
            self.urns[word.kind] += [word] * min(frequency, LARGEST_FREQUENCY)
        self.companions = {
            (noun, kind): random.choices(self.urns[kind], k=COMPANIONS[kind])
            for noun, kind in product(self.nouns, COMPANIONS)
        }
        # Some nouns keep to their companions. Others go with any word, and become hubs.
        self.loyalty = {noun: random.random() for noun in self.nouns}

    def english(self) -> Iterator[str]:
        for words in filter(self.unsaid.isdisjoint, self._sentences()):
            yield self.random.choice(ENGLISH).format(*(word.english for word in words))

    def japanese(self) -> Iterator[str]:
        for words in self._sentences():
            yield self.random.choice(JAPANESE).format(*map(self._spell, words))

    def _sentences(self) -> Iterator[list[Word]]:
        while True:
            subject = self.random.choice(self.urns["noun"])
            yield [subject, *(self._draw(kind, subject) for kind in SLOTS)]

    def _draw(self, kind: str, subject: Word) -> Word:
        loyal = self.random.random() < self.loyalty[subject]
        return self.random.choice(self.companions[subject, kind] if loyal else self.urns[kind])

    def _spell(self, word: Word) -> str:
        usual, *synonyms = word.japanese.split()
        return self.random.choice([usual, usual, *synonyms])


def write_demo(
    english: StrPath,
    japanese: StrPath,
    dictionary: StrPath,
    synonyms: StrPath,
    *,
    documents: int,
    seed: int,
    more_words: Sequence[Word] = (),
) -> None:
    """Write two `text` corpora of `documents` each, and two headerless two-column word lists."""
    world = _World([*real_words(), *more_words], Random(seed))
    for path, sentences in (english, world.english()), (japanese, world.japanese()):
        texts = ("".join(islice(sentences, SENTENCES_PER_DOCUMENT)) for _ in range(documents))
        _write_lines(path, texts)
    listed = world.nouns.copy()
    del listed[UNLISTED]
    _write_lines(dictionary, (f"{noun.english}\t{noun.japanese.split()[0]}" for noun in listed))
    pairs = [pair for noun in world.nouns for pair in combinations(noun.japanese.split(), 2)]
    _write_lines(synonyms, map("\t".join, pairs))


def _write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with Path(path).open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
