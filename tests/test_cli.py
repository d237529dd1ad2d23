import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from snakemake.utils import available_cpu_count

from hubless import cli
from hubless.config import check_config


@pytest.fixture
def hubless(tmp_path, monkeypatch):
    """Call the command in an empty folder; `run` returns the arguments that Snakemake would get."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))

    class Replaced(BaseException):
        pass

    def execv(_, command):
        raise Replaced(command[command.index("snakemake") + 1 :])

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["hubless", *arguments])
        try:
            return cli.main()
        except Replaced as replaced:
            return replaced.args[0]

    monkeypatch.setattr(os, "execv", execv)
    return call


def as_snakemake_reads(arguments):
    from snakemake.cli import parse_args

    return parse_args(arguments)[1]


def command(folder, *arguments):
    program = Path(sys.executable).with_name("hubless")
    return subprocess.run([program, *arguments], cwd=folder, capture_output=True, encoding="utf-8")


def test_version_and_help(tmp_path):
    citation = yaml.safe_load((cli.ROOT / "CITATION.cff").read_bytes())
    assert command(tmp_path, "--version").stdout == f"hubless {citation['version']}\n"
    assert "{init,run,audit}" in command(tmp_path, "--help").stdout


def test_starting_imports_nothing_heavy():
    code = "import sys, hubless.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "snakemake", "yaml", "jsonschema"} & set(modules)


@pytest.mark.parametrize("preset", [[], ["kyoto"], ["paper"]])
def test_init_writes_a_valid_config(hubless, preset):
    hubless("init", *preset)
    schema = yaml.safe_load((cli.ROOT / "workflow/schemas/config.schema.yaml").read_bytes())
    settings = check_config(yaml.safe_load(Path("config.yaml").read_bytes()), schema)
    source = {"": "english", "kyoto": "kyoto_en", "paper": "medline"}["".join(preset)]
    assert settings["lexicon"]["source"] == source


def test_init_never_overwrites(hubless):
    Path("config.yaml").write_text("mine")
    with pytest.raises(SystemExit, match=r"config\.yaml is already here"):
        hubless("init")
    assert Path("config.yaml").read_text() == "mine"


def test_arguments_pass_unchanged(hubless):
    Path("config.yaml").write_text("results: out")
    own = ["sweep", "-c2", "--config", "results=結 果", "--dag", "--help", "--", "glossary"]
    assert hubless("run", *own)[-len(own) :] == own


@pytest.mark.parametrize(
    ("present", "arguments", "read"),
    [
        ([], [], []),
        (["config.yaml"], [], ["config.yaml"]),
        (["config.yaml"], ["--config", "results=out"], ["config.yaml"]),
        (["config.yaml", "a.yaml"], ["--configfile", "a.yaml"], ["a.yaml"]),
        (["config.yaml", "a.yaml"], ["--configfile=a.yaml"], ["a.yaml"]),
        (["a.yaml", "b.yaml"], ["--configfiles", "a.yaml", "b.yaml"], ["a.yaml", "b.yaml"]),
        (["config.yaml"], ["--directory", "there"], ["config.yaml"]),
        (["config.yaml", "there/config.yaml"], ["-d", "there"], ["there/config.yaml"]),
        ([], ["--configfile", "config/kyoto.yaml"], [cli.ROOT / "config/kyoto.yaml"]),
        ([], ["--configfile=config/paper.yaml"], [cli.ROOT / "config/paper.yaml"]),
        (["config/kyoto.yaml"], ["--configfile", "config/kyoto.yaml"], ["config/kyoto.yaml"]),
    ],
)
def test_which_config_is_read(hubless, present, arguments, read):
    for file in map(Path, present):
        file.parent.mkdir(exist_ok=True)
        file.write_text("random_seed: 1")
    parsed = as_snakemake_reads(hubless("run", "sweep", *arguments))
    assert (parsed.targets, parsed.configfile) == (["sweep"], [*map(Path, read)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "mine.yaml: no such config file"),
        ("# 用語集".encode("shift_jis"), "mine.yaml is not UTF-8"),
        (b"lexicon:\n\tsource: a", 'not valid YAML: .* "mine.yaml", line 2'),
        (b"a:\n  b: 1\n  c: 2\n  b: 3", "line 4: the key b is repeated from line 2"),
    ],
)
def test_an_unreadable_config_gets_one_line(hubless, content, message):
    if content:
        Path("mine.yaml").write_bytes(content)
    with pytest.raises(SystemExit, match=f"^Error: [^\n]*{message}[^\n]*$"):
        hubless("run", "--configfile", "mine.yaml")


def test_a_file_after_config_gets_one_line(hubless):
    with pytest.raises(SystemExit, match=r"write --configfile mine\.yaml"):
        hubless("run", "--config", "mine.yaml")


@pytest.mark.parametrize(
    ("arguments", "cores"),
    [
        ([], available_cpu_count()),
        (["-c7"], 7),
        (["-nc7"], 7),
        (["-j", "7"], None),
        (["--workflow-profile", "slurm"], 8),
    ],
)
def test_all_cores_are_used_unless_the_user_says(hubless, arguments, cores):
    parsed = as_snakemake_reads(hubless("run", "glossary", *arguments))
    assert (parsed.targets, parsed.cores, parsed.scheduler) == (["glossary"], cores, "greedy")


def test_the_default_profile_leaves_a_users_profile_in_force(hubless):
    Path("site").mkdir()
    Path("site/profile.yaml").write_text("{executor: slurm, jobs: 7, retries: 5}")
    parsed = as_snakemake_reads(hubless("run", "--profile", "site"))
    assert (parsed.executor, parsed.jobs, parsed.retries) == ("slurm", 7, 5)
    assert parsed.rerun_incomplete


def test_the_slurm_profile_is_found_from_any_folder_and_from_the_root_snakefile(hubless):
    for start in (hubless("run"), ["--snakefile", str(cli.ROOT / "Snakefile")]):
        assert as_snakemake_reads([*start, "--workflow-profile", "slurm"]).executor == "slurm"


def test_the_template_fails_plainly_until_it_is_filled_in(tmp_path):
    assert "LaBSE (1.8 GB)" in command(tmp_path, "init").stdout
    (tmp_path / "yaml.py").write_text("raise SystemExit('the user\\'s own file was imported')")
    finished = command(tmp_path, "run", "--cores", "1")
    assert finished.returncode == 1
    assert "Error: " in finished.stderr
    assert "It is named by" in finished.stderr
    assert "Traceback" not in finished.stderr

    (tmp_path / "text/en/a.txt").write_text("The tea is hot.")
    (tmp_path / "text/ja/a.txt").write_text("お茶は熱い。", "utf-8")
    plan = command(tmp_path, "run", "--dry-run")
    assert plan.returncode == 0, plan.stderr
    assert "rule translate_terms:" in plan.stdout
