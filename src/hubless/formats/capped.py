"""Limits for files that a native library unpacks.

A workbook or a PDF of a few kilobytes can unpack to gigabytes in many ways, and its parser aborts
the whole process when memory runs out.
"""

import multiprocessing
import os
import resource
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from hubless.errors import InputError

MOST_MEMORY_MB = 1000
MOST_UNPACKED_MB = 250

Content = TypeVar("Content")


def read_capped(read: Callable[[Path], Content], path: Path) -> Content:
    """Read the file in a child process whose memory is capped."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _cap_memory) as child:
        try:
            return child.submit(read, path).result()
        except (MemoryError, BrokenProcessPool):
            limit = f"{MOST_MEMORY_MB:,} MB of memory"
            raise InputError(f"{path}: damaged, or past the limit of {limit}; split it") from None


def check_unpacked(path: Path, size: int) -> None:
    if size > MOST_UNPACKED_MB * 10**6:
        raise InputError(f"{path}: unpacks past the limit of {MOST_UNPACKED_MB} MB; split it")


def _cap_memory() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the parser's last words are no use to users
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError, ValueError):  # the system offers no cap, or a lower one is in force
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        most = in_use + MOST_MEMORY_MB * 10**6
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
