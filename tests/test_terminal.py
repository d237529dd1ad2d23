import subprocess
import sys

# A job that reports its progress; the run lasts until the display has looked twice.
PROGRAM = """
import itertools, os, threading, pathlib
from hubless.terminal import Status, progress_only
looks, seen = itertools.count(), threading.Event()

def status():
    look = next(looks)
    if look == 1:
        os.system("echo 'Encoding: 45%, 300 terms/s, 01:20 left' >&2")
    if look == 2:
        seen.set()
    return Status(min(look, 1), 4, "Read the corpus.")

with progress_only(pathlib.Path("logs/run.log"), status):
    print("chatter", flush=True)
    seen.wait()
print("Done.")
"""


def test_only_progress_reaches_the_terminal(tmp_path):
    shown = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert shown.stderr.splitlines() == [
        "0 of 4 steps done. Read the corpus.",
        "1 of 4 steps done. Encoding: 45%, 300 terms/s, 01:20 left",
    ]
    assert shown.stdout == "Done.\n"
    assert "chatter" in (tmp_path / "logs/run.log").read_text()
