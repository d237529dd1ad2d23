PYTHON ?= python3
CORES ?= 2
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test test-cluster lint bench

demo: .venv/installed
	$(BIN)/hubless run --cores $(CORES)

test: lint
	$(BIN)/pytest --numprocesses $(CORES) --dist loadfile

# Needs root and Debian's SLURM packages; see docs/clusters.md.
test-cluster: .venv/installed
	$(BIN)/python tests/cluster/one_node.py $(BIN)/pytest -sx --tb=short -p no:cacheprovider \
		tests/cluster/test_slurm.py

bench: .venv/installed
	$(BIN)/python -m benchmarks $(STAGES)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
