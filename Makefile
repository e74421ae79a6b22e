PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PINNED := --quiet --constraint constraints.txt

# uv takes seconds where pip takes a minute, but only pip knows of a mirror set in pip.conf.
install = $(BIN)/uv pip install --python $(VENV) $(PINNED) --editable $(1) \
	|| $(BIN)/python -m pip install $(PINNED) --editable $(1)

# uv leaves compiling to the first import, so that must be allowed to keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-training lint pytest

run: $(VENV)/.app
	@$(BIN)/kibitz demo

test: $(VENV)/.dev
	@$(MAKE) --no-print-directory --jobs 2 lint pytest

lint: $(VENV)/.dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/lint-imports
	$(BIN)/mypy

pytest: $(VENV)/.dev
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal

test-training: $(VENV)/.train
	$(BIN)/pytest --quiet tests/training

$(VENV)/.uv:
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info < (3, 14) else "Kibitz needs Python 3.11 to 3.13: try make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install $(PINNED) uv
	@touch $@

$(VENV)/.app: pyproject.toml constraints.txt | $(VENV)/.uv
	$(call install,.)
	@$(BIN)/python -m compileall -q assistant bots lab models tui
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/.uv
	$(call install,".[dev]")
	@$(BIN)/python -m compileall -q assistant bots lab models tui
	@touch $@ $(VENV)/.app

# By pip, which takes PyTorch's CPU build where its settings offer one. The CUDA build is gigabytes.
$(VENV)/.train: $(VENV)/.dev
	$(BIN)/python -m pip install $(PINNED) torch
	@touch $@
