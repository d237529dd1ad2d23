"""What `hubless run` shows in place of Snakemake's output: one line of progress."""

import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

QUIET_VARIABLE = "HUBLESS_QUIET"  # set by the command, for the workflow
OUTPUTS = (1, 2)  # as file descriptors, which the jobs inherit
SECONDS_BETWEEN_LOOKS = 0.5
SECONDS_BETWEEN_LINES = 300  # in a file or a pipe, which also gets a line for each tenth
TAIL_BYTES = 300
JOB_PROGRESS = re.compile(r"[^\r\n]*: +\d+%[^\r\n]*(?=\s*\Z)")
BAR = "{percentage:3.0f}% |{bar:15}| {elapsed}  {desc}"


class Status(NamedTuple):
    done: int
    total: int
    stage: str


@contextmanager
def progress_only(log: Path, status: Callable[[], Status | None]) -> Iterator[None]:
    """Send all output to `log`, and show `status`, which is None while no job runs."""
    log.parent.mkdir(parents=True, exist_ok=True)
    originals = {output: os.dup(output) for output in OUTPUTS}
    ended = threading.Event()

    def statuses() -> Iterator[Status]:
        while not ended.wait(SECONDS_BETWEEN_LOOKS):
            if now := status():
                yield now._replace(stage=_job_progress(log) or now.stage)

    with log.open("w") as file, os.fdopen(os.dup(OUTPUTS[1]), "w", errors="replace") as screen:
        show = _show_bar if screen.isatty() else _show_lines
        display = threading.Thread(target=show, args=(statuses(), screen), daemon=True)
        _redirect(dict.fromkeys(OUTPUTS, file.fileno()))
        display.start()
        try:
            yield
        finally:
            ended.set()
            _redirect(originals)
            display.join()


def _redirect(destinations: dict[int, int]) -> None:
    sys.stdout.flush()
    for output, destination in destinations.items():
        os.dup2(destination, output)


def _job_progress(log: Path) -> str:
    """The log's last line, if a long job is reporting its own progress there."""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - TAIL_BYTES))
        found = JOB_PROGRESS.search(file.read().decode(errors="replace"))
    return found[0] if found else ""


def _show_bar(statuses: Iterator[Status], screen: TextIO) -> None:
    from tqdm import tqdm

    with tqdm(
        total=1, desc="Planning", file=screen, bar_format=BAR, leave=False, dynamic_ncols=True
    ) as bar:
        for status in statuses:
            bar.n, bar.total = status.done, status.total
            bar.set_description_str(status.stage)


def _show_lines(statuses: Iterator[Status], screen: TextIO) -> None:
    shown = None
    started = time.monotonic()
    for done, total, stage in statuses:
        moment = (10 * done // total, (time.monotonic() - started) // SECONDS_BETWEEN_LINES)
        if moment != shown:
            print(f"{done} of {total} steps done. {stage}", file=screen, flush=True)
            shown = moment
