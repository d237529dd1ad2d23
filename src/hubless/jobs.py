"""What every job of the workflow shares: its log, its errors, and the digest of its code."""

import gc
import hashlib
import logging
import re
import resource
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from hubless.errors import InputError

ERROR_MARK, WARNING_MARK = "Error: ", "Warning: "
OBJECTS_BETWEEN_SWEEPS = 50_000  # by default, collecting garbage takes a twentieth of a job
NEARLY_FULL = 2**24  # free bytes
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
OBJECTS_BETWEEN_SWEEPS = 1_000_000  # jobs make many small objects, and hardly any cycles
LIBRARY = Path(__file__).parent
IMPORT = re.compile(r"^\s*from hubless\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for_users = record.levelno == logging.WARNING and record.name.startswith("hubless")
        return WARNING_MARK + " ".join(text.splitlines()) if for_users else text


@contextmanager
def job(log: Sequence[str]) -> Iterator[None]:
    """Log to the job's file and the terminal. A failure ends both with one line of cause."""
    file, terminal = logging.FileHandler(log[0], "w", "utf-8"), logging.StreamHandler()
    terminal.addFilter(lambda record: record.name.startswith("hubless") and not record.exc_info)
    file.setFormatter(_Formatter())
    terminal.setFormatter(_Formatter())
    logging.basicConfig(handlers=[file, terminal], force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a full disk must not bury the cause under more errors
    logger = logging.getLogger("hubless")
    logger.setLevel(logging.INFO)
    gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)
    try:
        yield
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error}. Check the disk's free space and the permissions, and run again."
    except MemoryError:
        cause = "Out of memory. Give the job more, or raise min_count."
    except Exception as error:
        logger.exception("A fault in Hubless:")
        cause = f"{type(error).__name__}: {error} (a fault in Hubless; see {log[0]})"
    else:
        # Snakemake's benchmarks sample a long job twice a minute, and miss its peaks.
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB
        logger.info(f"Took {time.process_time():.1f} CPU seconds and {peak:.0f} MB.")
        gc.freeze()  # spares the exit a sweep of every imported module, a sixth of a short job
        return
    logger.error("%s%s", ERROR_MARK, " ".join(cause.splitlines()))
    sys.exit(1)


def causes(logs: Path, since: float) -> list[str]:
    """Why the jobs that ran since then failed, each cause once."""
    recent = [log for log in sorted(logs.rglob("*.log")) if log.stat().st_mtime >= since]
    endings = [log.read_text("utf-8", "replace").rstrip().rpartition("\n")[2] for log in recent]
    if logs.is_dir() and shutil.disk_usage(logs).free < NEARLY_FULL:  # no room for a log, perhaps
        endings.append(f"{ERROR_MARK}The disk that holds {logs} is nearly full. Make room on it.")
    return [line for line in dict.fromkeys(endings) if line.startswith(ERROR_MARK)]


def logged_warnings(logs: Sequence[str]) -> list[str]:
    lines = [line for log in logs for line in Path(log).read_text("utf-8", "replace").split("\n")]
    return [line.removeprefix(WARNING_MARK) for line in lines if line.startswith(WARNING_MARK)]


def code_digest(script: str) -> str:
    """A digest of the library files that a script uses, so that editing one reruns its jobs."""
    used: set[Path] = set()
    waiting = set(_uses(Path(script)))
    while waiting:
        used |= waiting
        waiting = {file for user in waiting for file in _uses(user)} - used
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(used)))).hexdigest()[:12]


@cache
def _uses(file: Path) -> frozenset[Path]:
    """The modules that a file imports, and the templates and data that it names in quotes."""
    if file.suffix not in (".py", ".html"):
        return frozenset()
    text = file.read_text(encoding="utf-8")
    paths = []
    for module, names in IMPORT.findall(text):
        path = LIBRARY.joinpath(*module.split("."))
        paths += [path.with_suffix(".py"), path / "__init__.py"]
        paths += [path / f"{name}.py" for name in re.findall(r"\w+", names)]
    for name in re.findall(r'"([\w-]+\.(?:html|css|js|tsv|json|toml|txt|xml))"', text):
        paths += [file.parent / name, *LIBRARY.glob(f"*/templates/{name}")]
    return frozenset(path for path in paths if path.is_file())
