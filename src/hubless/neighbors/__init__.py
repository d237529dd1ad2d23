"""Exact search, hub reduction and hubness measures on plain arrays."""

from typing import TYPE_CHECKING, Any

from hubless.neighbors.measures import Hubness, hubness
from hubless.neighbors.search import REDUCERS, score_blocks, search
from hubless.neighbors.selection import Neighbors
from hubless.neighbors.sparsify import sparsify

if TYPE_CHECKING:
    from hubless.neighbors.transformer import Sparsifier

__all__ = [
    "REDUCERS",
    "Hubness",
    "Neighbors",
    "Sparsifier",
    "hubness",
    "score_blocks",
    "search",
    "sparsify",
]


def __getattr__(name: str) -> Any:
    """Import scikit-learn only for those who ask for the transformer."""
    if name == "Sparsifier":
        from hubless.neighbors.transformer import Sparsifier

        return Sparsifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
