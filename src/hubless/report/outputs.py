"""What a run must not overwrite: the user's edits, and real results."""

import re
import tempfile
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from hubless.errors import InputError

EDITED = "edited"
REAL_MARK = "data/not-the-demo"
CONFIG_NAME = re.compile(r"config\.ya?ml(\.txt)?", re.IGNORECASE)


def keep_edited(files: Sequence[Path], results: Path) -> list[str]:
    """Move the user's files out of a run's way; return a line for each that says where."""
    if not files:
        return []
    (results / EDITED).mkdir(exist_ok=True)
    prefix = time.strftime("%Y-%m-%d-%H%M%S-")
    folder = results / EDITED / Path(tempfile.mkdtemp(prefix=prefix, dir=results / EDITED)).name
    places = {file: folder / file.relative_to(results) for file in files}
    for file, place in places.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        file.rename(place)
    return [f"Your own version of {file} is kept as {place}" for file, place in places.items()]


def mark_real(results: Path) -> None:
    (results / REAL_MARK).parent.mkdir(parents=True, exist_ok=True)
    (results / REAL_MARK).touch()


def check_demo(
    results: Path, corpora: Collection[str], configs: Collection[str], demo: bytes
) -> None:
    """Stop a demo that was not meant. `configs` were read, and `demo` is the demo's own."""
    if set(configs) <= {"config.yaml"}:
        for file in Path().iterdir():
            unread = CONFIG_NAME.fullmatch(file.name) and file.name not in configs
            if unread and file.read_bytes() != demo:
                raise InputError(
                    f"{file} was not read, so this would run the demo. Add --configfile {file}; "
                    "`hubless run` finds a config by itself only under the name config.yaml."
                )
    present = {folder.name for folder in results.glob("corpora/*/")}
    generated = (results / "data/demo").exists() and not (results / REAL_MARK).exists()
    if present and not (generated and present <= set(corpora)):
        raise InputError(
            f"This would run the demo, and replace the real results in {results}. Name your config "
            "with --configfile, or give the demo a folder with --config results=demo-results."
        )
