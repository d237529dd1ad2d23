"""Checks and row arithmetic that the whole package shares."""

from collections.abc import Collection
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike


def as_vectors(values: ArrayLike, name: str) -> np.ndarray:
    """A finite matrix with a vector a row: float32 if given so or narrower, else float64."""
    rows = np.asarray(values)
    if rows.ndim != 2 or rows.dtype.kind not in "biuf":
        raise ValueError(
            f"{name} must be a dense 2-D array of real numbers, a vector a row; "
            f"got shape {rows.shape} of {rows.dtype}"
        )
    narrow = rows.dtype.kind == "f" and rows.dtype.itemsize <= 4
    rows = np.ascontiguousarray(rows, dtype=np.float32 if narrow else np.float64)
    if not np.isfinite(largest_magnitude(rows)):
        row = np.isfinite(rows).all(axis=1).argmin()
        raise ValueError(f"row {row} of {name} holds NaN or infinity; remove or fill it")
    return rows


def check_count(value: int, name: str) -> None:
    if not isinstance(value, Integral) or value < 1:
        raise ValueError(f"{name} must be a whole number of at least 1; got {value!r}")


def check_choice(value: object, choices: Collection[object], name: str) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}")


def largest_magnitude(rows: np.ndarray) -> float:
    return float(np.maximum(rows.max(initial=0), -rows.min(initial=0)))


def squared_lengths(rows: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", rows, rows, dtype=np.float64)


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """A copy with each row scaled to length 1. A zero row stays zero."""
    lengths = np.sqrt(squared_lengths(rows))[:, None]
    return np.divide(rows, np.where(lengths > 0, lengths, 1), out=np.empty_like(rows))


def positive_scales(scales: np.ndarray) -> np.ndarray:
    """Safe to divide by: at least a millionth of the largest. Among duplicates, radii are zero."""
    largest = scales.max()
    return np.maximum(scales, 1e-6 * largest if largest > 0 else 1)
