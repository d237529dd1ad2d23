"""The `hubless` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from hubless import __version__
from hubless.errors import InputError

CONFIG = Path("config.yaml")
PACKAGE = Path(__file__).parent
# A checkout's workflow, or else the copy in the wheel.
WORKFLOW = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="hubless", description="Bilingual glossaries and synonym lists from plain text."
    )
    parser.add_argument("--version", action="version", version=f"hubless {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("init", help="write a config.yaml to fill in")
    commands.add_parser(
        "run", help="run ./config.yaml, or else the demo; takes any Snakemake arguments"
    )
    auditing = commands.add_parser("audit", help="measure the hubs of a vector file")
    auditing.add_argument("file", help="word2vec, GloVe or .npy")
    auditing.add_argument("--queries", metavar="FILE", help="other vectors, or a list of words")
    if sys.argv[1:2] == ["run"]:
        run(sys.argv[2:])
    arguments = parser.parse_args()
    try:
        if arguments.command == "init":
            init()
        else:
            from hubless.report.audit import audit

            report = audit(arguments.file, arguments.queries)
            sys.stdout.buffer.write(f"{report}\n".encode())
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def init() -> None:
    if CONFIG.exists():
        raise InputError(f"{CONFIG} is already here. Edit it, or move it away first.")
    with CONFIG.open("xb") as file:
        file.write((WORKFLOW / "config" / "template.yaml").read_bytes())
    print(f"Wrote {CONFIG}. Fill it in, then: hubless run --cores 2")


def run(arguments: Sequence[str]) -> None:
    """Become Snakemake, so that signals and the exit status are its own."""
    named = any(argument.startswith("--configfile") for argument in arguments)
    config = ["--configfile", str(CONFIG)] if CONFIG.exists() and not named else []
    snakefile = ["--snakefile", str(WORKFLOW / "workflow" / "Snakefile")]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *config, *snakefile, *arguments])
