"""What two terms' letters have in common: kanji, stems, a start or an end, and their script."""

import numpy as np

from hubless.evidence import Evidence, Features
from hubless.evidence.pairs import Pairs, Sequences
from hubless.languages.language import KANJI, pieces
from hubless.languages.sounds import KATAKANA
from hubless.ranking.sets import set_rows
from hubless.terms.catalogue import Catalogue
from hubless.vectors.svd import unit_sparse_rows


class Spelling(Evidence):
    def __init__(self, terms: Catalogue) -> None:
        self.letters = Sequences(terms.keys)
        self.pieces = set_rows(map(pieces, terms.words))
        rarity = np.log((len(terms) + 1) / self.pieces.sum(axis=0))
        self.pieces.data *= rarity[self.pieces.indices]
        unit_sparse_rows(self.pieces)
        self.scripts = {
            "kanji": np.array([bool(KANJI.search(key)) for key in terms.keys]),
            "katakana": np.array([bool(KATAKANA.fullmatch(key)) for key in terms.keys]),
            "Latin letters": np.array([key.isascii() for key in terms.keys]),
            "capitals": np.array([name.isupper() and name.isascii() for name in terms.names]),
        }

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        pairs = Pairs(queries, candidates)
        letters = pairs.difference(self.letters)
        lengths = self.letters.lengths.astype(np.float32)
        shorter, longer = pairs.least(lengths), pairs.most(lengths)
        unbroken = (letters.start == shorter) | (letters.end == shorter)
        return {
            **{f"both in {name}": pairs.least(is_in) for name, is_in in self.scripts.items()},
            **{f"one in {name}": pairs.differ(is_in) for name, is_in in self.scripts.items()},
            "shared pieces": pairs.cosines(self.pieces),
            "length, least": np.log(shorter),
            "length, most": np.log(longer),
            "one letter": shorter == 1,
            "same start": letters.start / shorter,
            "same end": letters.end / shorter,
            "one letter apart": letters.longer_rest == 1,
            "clipping": letters.start == shorter,  # アプリ, アプリケーション
            "prefixed": letters.end == shorter,  # mostly a narrower term
            "contraction": (letters.within > 0) & ~unbroken,  # 理研, 理化学研究所
        }

    def reasons(self, features: Features) -> Features:
        return {
            "one is a shorter form of the other": features["clipping"] | features["contraction"],
            "share kanji or a stem": features["shared pieces"] > 0,
        }
