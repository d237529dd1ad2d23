"""The demo: generated English and Japanese, grammatical nonsense and no evidence of quality."""

from collections.abc import Iterable
from itertools import combinations, compress
from pathlib import Path

import numpy as np

from hubless.datasets.demo.language import NOUN, Language, imagine_world
from hubless.datasets.demo.words import invented_nouns, real_words
from hubless.formats.tables import StrPath

# 0 is the subject, 1 and 2 are further nouns, 3 is a verb and 4 an adjective.
ENGLISH = (
    "The {4} {0} {3} the {1} with the {2}.\n",
    "The {0} of the {2} {3} the {4} {1}.\n",
    "In the {2}, the {4} {0} {3} the {1}.\n",
    "This {0} {3} the {1} and the {2}.\n",
    "The {4} {0} {3} the {1}.\n",
    "The {0} from the {1} was {4}.\n",
)
JAPANESE = (
    "{4}{0}が{2}で{1}を{3}。\n",
    "{2}の{0}は{4}{1}を{3}。\n",
    "{2}では、{4}{0}が{1}を{3}。\n",
    "この{0}は{1}と{2}を{3}。\n",
    "{4}{0}が{1}を{3}。\n",
    "{1}からの{0}は{4}。\n",
)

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
    world = imagine_world(kinds, shared)
    roles = np.arange(len(nouns)) % 10
    in_english = world[NOUN].frequencies * ~np.isin(roles, DISTRACTORS)
    english_world = [world[NOUN]._replace(frequencies=in_english), *world[1:]]
    language = Language(english_world, lambda word: [word.english], ENGLISH, english_random)
    language.write(english, documents)
    language = Language(world, lambda word: word.japanese, JAPANESE, japanese_random)
    language.write(japanese, documents)

    listed = compress(nouns, roles != UNLISTED)
    _write_pairs(dictionary, ((noun.english, noun.japanese[0]) for noun in listed))
    _write_pairs(synonyms, (pair for noun in nouns for pair in combinations(noun.japanese, 2)))


def _write_pairs(path: StrPath, pairs: Iterable[tuple[str, str]]) -> None:
    Path(path).write_bytes("".join(f"{first}\t{second}\n" for first, second in pairs).encode())
