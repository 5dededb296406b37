PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# The install links each file into build/, so it is redone whenever the list of files changes.
FILES := $(sort $(wildcard *.py) $(shell find kb inference miner views rules -type f ! -path '*/__pycache__/*'))
LISTING := $(firstword $(shell echo $(FILES) | cksum))
INSTALL = $(BIN)/python -m pip install --quiet --config-settings editable_mode=strict --editable

.PHONY: demo install test lint clean

demo: install
	$(BIN)/whydx consult primary-care

install: $(VENV)/.whydx-$(LISTING)

test: $(VENV)/.tools install
	$(BIN)/pytest --numprocesses 2

lint: $(VENV)/.tools install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

clean:
	rm -rf $(VENV) build *.egg-info

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.whydx-$(LISTING): pyproject.toml | $(BIN)/python
	$(INSTALL) .
	rm -f $(VENV)/.whydx-*
	touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/python
	$(INSTALL) '.[test]'
	touch $@ $(VENV)/.whydx-$(LISTING)
