# Each target does its own set-up in .venv. It needs only Python 3.11+: make site PYTHON=python3.12

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

export PATH := $(CURDIR)/$(BIN):$(PATH)
export NO_MKDOCS_2_WARNING := 1

.PHONY: site serve test lint dist libraries npm
# Two pips must not write to one environment at once.
.NOTPARALLEL:

site: libraries
	$(BIN)/mkdocs build --strict

serve: libraries
	$(BIN)/mkdocs serve --livereload

test: .venv/dev.stamp npm
	$(BIN)/python hatch_build.py --tests
	sh scripts/ensure.sh chromium
	$(BIN)/pytest -n auto

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

dist: .venv/build.stamp npm
	rm -rf dist
	MKDOCS_REBASELY_RELEASE=1 $(BIN)/python -m build

libraries: .venv/package.stamp
	@sh scripts/ensure.sh npm && $(BIN)/python hatch_build.py \
		|| echo "The site will load the missing browser libraries from a CDN."

npm: .venv/pip.stamp
	sh scripts/ensure.sh npm

.venv/pip.stamp:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11+ is needed: set PYTHON")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) "pip>=25.1"
	@touch $@

.venv/package.stamp: .venv/pip.stamp pyproject.toml
	$(PIP) --editable .
	@touch $@

.venv/dev.stamp: .venv/pip.stamp pyproject.toml
	$(PIP) --editable ".[mcp]" --group dev
	@touch .venv/package.stamp $@

.venv/build.stamp: .venv/pip.stamp
	$(PIP) build
	@touch $@
