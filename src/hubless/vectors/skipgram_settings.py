"""What both skip-gram trainers are told."""

from dataclasses import dataclass

# word2vec's defaults, for what the paper leaves unstated.
SUBSAMPLING = 1e-3
FIRST_RATE = 0.025
LAST_RATE = 0.0001


@dataclass(frozen=True)
class Settings:
    dimensions: int
    window: int
    epochs: int
    seed: int
    threads: int
