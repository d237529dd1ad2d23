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
# The copy of the workflow in the wheel, or else the checkout.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
SNAKEFILE = str(ROOT / "workflow" / "Snakefile")
TEMPLATE = ROOT / "config" / "template.yaml"
PRESETS = {file.stem: file for file in sorted(TEMPLATE.parent.glob("*.yaml")) if file != TEMPLATE}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="hubless", description="Bilingual glossaries and synonym lists from plain text."
    )
    parser.add_argument("--version", action="version", version=f"hubless {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    starting = commands.add_parser("init", help="write a config.yaml to fill in")
    starting.add_argument("preset", nargs="?", choices=PRESETS, help="write this preset instead")
    commands.add_parser(
        "run", help="run ./config.yaml, or else the demo; takes any Snakemake arguments"
    )
    auditing = commands.add_parser("audit", help="measure the hubs of a vector file")
    auditing.add_argument("file", help="word2vec, GloVe or .npy")
    auditing.add_argument("--queries", metavar="FILE", help="other vectors, or a list of words")
    try:
        if sys.argv[1:2] == ["run"]:
            run(sys.argv[2:])
        arguments = parser.parse_args()
        if arguments.command == "init":
            init(PRESETS.get(arguments.preset, TEMPLATE))
        else:
            from hubless.report.audit import audit

            report = audit(arguments.file, arguments.queries)
            sys.stdout.buffer.write(f"{report}\n".encode())
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def init(source: Path) -> None:
    try:
        with CONFIG.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        raise InputError(f"{CONFIG} is already here. Edit it, or move it away first.") from None
    print(f"Wrote {CONFIG}. Check its paths, then: hubless run --cores 2")


def run(arguments: Sequence[str]) -> None:
    """Become Snakemake, so that signals and the exit status are its own."""
    arguments = [*map(_with_preset, arguments)]
    peek = argparse.ArgumentParser(prog="hubless run", add_help=False, allow_abbrev=False)
    peek.add_argument("--configfile", "--configfiles", nargs="+", type=Path, default=[])
    peek.add_argument("--directory", "-d", type=Path, default=Path())
    given = peek.parse_known_args(arguments)[0]
    nearby = [] if given.configfile else [given.directory / CONFIG, CONFIG]
    found = [file for file in nearby if file.exists()][:1]
    for file in given.configfile + found:
        _check_readable(file)
    ours = [*(f"--configfiles={file}" for file in found), "--snakefile", SNAKEFILE]
    # -P keeps the user's Python files from shadowing modules.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *ours, *arguments])


def _with_preset(argument: str) -> str:
    """Let config/kyoto.yaml name the preset outside a checkout too, unless it is a file here."""
    path = argument.removeprefix("--configfile=")
    if ROOT / path in PRESETS.values() and not Path(path).exists():
        return argument.removesuffix(path) + str(ROOT / path)
    return argument


def _check_readable(config: Path) -> None:
    """Snakemake would answer these faults with a traceback, or without their place."""
    import yaml

    if not config.exists():
        raise InputError(f"{config}: no such config file. `hubless init` writes one.")
    if not config.is_file() or config.suffix == ".json":
        return
    try:
        with config.open(encoding="utf-8") as text:
            yaml.compose(text)
    except UnicodeDecodeError:
        raise InputError(f"{config} is not UTF-8. Save it as UTF-8.") from None
    except yaml.YAMLError as error:
        raise InputError(f"The config is not valid YAML: {' '.join(str(error).split())}") from None
