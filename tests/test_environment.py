"""The pins, the conda environment, the profiles and the wheel agree with the code."""

import ast
import re
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import yaml
from hatchling.build import build_sdist, build_wheel
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from hubless.cli import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = [*map(Requirement, PROJECT["dependencies"])]
SOURCES = [*ROOT.glob("src/**/*.py"), *ROOT.glob("scripts/*.py")]


def read_yaml(file):
    return yaml.safe_load((ROOT / file).read_bytes())


def imported_modules():
    for node in (node for file in SOURCES for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_every_dependency_is_pinned():
    everything = [*PINS, *map(Requirement, PROJECT["optional-dependencies"]["dev"])]
    assert {spec.operator for pin in everything for spec in pin.specifier} == {"=="}
    assert all(pin.specifier for pin in everything)


def test_the_conda_environment_holds_the_pins_of_all_but_snakemake():
    environment = read_yaml("envs/hubless.yaml")
    python, pip, packages = environment["dependencies"]
    assert (environment["channels"], pip) == (["conda-forge"], "pip")
    assert python.removeprefix("python=") in SpecifierSet(PROJECT["requires-python"])
    assert packages["pip"] == [str(pin) for pin in PINS if not pin.name.startswith("snakemake")]


def test_every_imported_package_is_pinned():
    """Jobs also see the host's packages, so a conda run would not notice a missing one."""
    modules = {name.partition(".")[0] for name in imported_modules()}
    providers = packages_distributions()
    needed = {
        canonicalize_name(providers[module][0])
        for module in modules - sys.stdlib_module_names - {"hubless"}
    }
    assert "numpy" in needed
    assert needed <= {pin.name for pin in PINS}


def test_no_code_takes_every_core():
    """Snakemake limits BLAS to a job's threads, but not numba's pool or a count of the cores."""
    greedy = re.compile(r"parallel=True|(workers|n_jobs)=-1|cpu_count")
    assert [file.name for file in SOURCES if greedy.search(file.read_text("utf-8"))] == []


def test_the_slurm_profile_groups_rules_that_exist():
    rules = "".join(file.read_text("utf-8") for file in ROOT.glob("workflow/rules/*.smk"))
    groups = read_yaml("workflow/profiles/slurm/profile.yaml")["groups"]
    assert set(groups) <= set(re.findall(r"rule (\w+):", rules))


def test_the_wheel_holds_the_library_and_the_workflow_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with tarfile.open(tmp_path / build_sdist(str(tmp_path))) as sources:
        sources.extraction_filter = lambda member, _: member  # our own archive
        sources.extractall(tmp_path / "sources")
    monkeypatch.chdir(next((tmp_path / "sources").iterdir()))
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}

    def files(base, *patterns):
        found = (file for pattern in patterns for file in base.glob(pattern) if file.is_file())
        return {str(file.relative_to(base)) for file in found if "__pycache__" not in file.parts}

    workflow = files(ROOT, "config.yaml", "config/*", "envs/*", "scripts/*", "workflow/**/*")
    bundled = {f"hubless/bundled/{name}" for name in workflow}
    assert packed == files(ROOT / "src", "hubless/**/*") | bundled
