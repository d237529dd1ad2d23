"""The `hubless` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hubless import __version__
from hubless.errors import InputError
from hubless.terminal import QUIET_VARIABLE

CONFIG = Path("config.yaml")
PACKAGE = Path(__file__).parent
# The copy of the workflow in the wheel, or else the checkout.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
SNAKEFILE = str(ROOT / "workflow" / "Snakefile")
TEMPLATE = ROOT / "config" / "template.yaml"
PRESETS = {name: TEMPLATE.with_stem(name) for name in ("kyoto", "paper")}
# With any of these, the user has said how much of which machine to use.
SIZE_OPTIONS = ["--cores", "-c", "--jobs", "-j"]
MACHINE_OPTIONS = ["--executor", "-e", "--profile", "--workflow-profile"]
FOLDERS = ["text/en", "text/ja", "decisions"]
NEXT_STEPS = """Wrote config.yaml, and made its folders.

1. Put English documents in text/en and Japanese ones in text/ja, as they are. A translation
   memory goes in both. If you have a term list, name it in config.yaml.
2. Run: hubless run

The first run downloads a multilingual model, LaBSE (1.8 GB), once for this computer. Your text
stays here. To do without the model, delete the `encoder` line."""


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="hubless", description="Bilingual glossaries and synonym lists from plain text."
    )
    parser.add_argument("--version", action="version", version=f"hubless {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    starting = commands.add_parser("init", help="start a project in this folder")
    starting.add_argument("preset", nargs="?", choices=PRESETS, help="write this preset instead")
    commands.add_parser(
        "run",
        help="run ./config.yaml, or else the demo; takes any Snakemake arguments, "
        "and --verbose for its output",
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
    if source == TEMPLATE:
        for folder in FOLDERS:
            Path(folder).mkdir(parents=True, exist_ok=True)
    print(NEXT_STEPS if source == TEMPLATE else f"Wrote {CONFIG}. Next: hubless run")


def run(arguments: Sequence[str]) -> None:
    """Become Snakemake, so that signals and the exit status are its own."""
    arguments = [*map(_with_preset, arguments)]
    if "--verbose" in arguments:
        arguments.remove("--verbose")  # a second one is Snakemake's, for debugging
    else:
        os.environ[QUIET_VARIABLE] = "yes"
    peek = argparse.ArgumentParser(prog="hubless run", add_help=False, allow_abbrev=False)
    peek.add_argument("--configfile", "--configfiles", nargs="+", type=Path, default=[])
    peek.add_argument("--config", "-C", nargs="*", default=[])
    peek.add_argument("--directory", "-d", type=Path, default=Path())
    peek.add_argument(*SIZE_OPTIONS, *MACHINE_OPTIONS, dest="size", nargs="?", const=True)
    given = peek.parse_known_args(arguments)[0]
    if stray := [entry for entry in given.config if "=" not in entry]:
        raise InputError(
            f"--config takes KEY=VALUE. For a file, write --configfile {stray[0]}; "
            "a target goes before the options."
        )
    nearby = [] if given.configfile else [given.directory / CONFIG, CONFIG]
    found = [file for file in nearby if file.exists()][:1]
    for file in given.configfile + found:
        _check_readable(file)
    ours = [f"--configfiles={file}" for file in found]
    if not (given.size or "SNAKEMAKE_PROFILE" in os.environ):
        # With a limit on memory too, so that many cores do not start more than the machine holds.
        memory_mb = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 10**6
        ours += ["--cores=all", f"--resources=mem_mb={memory_mb}"]
    # -P keeps the user's Python files from shadowing modules.
    python = [sys.executable, "-P", "-m", "snakemake"]
    os.execv(sys.executable, [*python, *ours, "--snakefile", SNAKEFILE, *arguments])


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
            _refuse_repeats(yaml.compose(text), config)
    except UnicodeDecodeError:
        raise InputError(f"{config} is not UTF-8. Save it as UTF-8.") from None
    except yaml.YAMLError as error:
        raise InputError(f"The config is not valid YAML: {' '.join(str(error).split())}") from None


def _refuse_repeats(node: Any, config: Path) -> None:
    """YAML would silently keep the last of two equal keys."""
    lines: dict[str, int] = {}
    for key, value in node.value if node and node.id == "mapping" else []:
        line = key.start_mark.line + 1
        if first := lines.get(str(key.value)):
            raise InputError(
                f"{config}, line {line}: the key {key.value} is repeated from line {first}. "
                "Join the two, or remove one."
            )
        lines[str(key.value)] = line
        _refuse_repeats(value, config)
