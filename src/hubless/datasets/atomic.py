"""Files that appear under their name only when they are whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def atomically(destination: Path) -> Iterator[Path]:
    """Yield a hidden path to write to, which becomes `destination` unless an error is raised."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=destination.parent) as folder:
        partial = Path(folder, "partial")
        yield partial
        partial.replace(destination)
