"""Run the real workflow from a test: `from workflow.running import run`."""

import subprocess
import sys

import yaml

COMMAND = [sys.executable, "-c", "from hubless.cli import main; main()", "run"]


def run(folder, config, *arguments, cores=2):
    """`hubless run ARGUMENTS` in the folder, with this config.yaml; the finished process."""
    (folder / "config.yaml").write_text(yaml.safe_dump(config, allow_unicode=True), "utf-8")
    return subprocess.run(
        [*COMMAND, *map(str, arguments), "--cores", str(cores)],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
