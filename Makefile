# Each target does its own set-up in .venv. It needs only Python 3.11+: make site PYTHON=python3.12
# `recipes` and `windows` also need micromamba.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

export PATH := $(CURDIR)/$(BIN):$(PATH)
export NO_MKDOCS_2_WARNING := 1

.PHONY: site serve test lint lowest techdocs recipes windows dist libraries npm
# Two pips must not write to one environment at once.
.NOTPARALLEL:

site: libraries
	$(BIN)/mkdocs build --strict

serve: libraries
	$(BIN)/mkdocs serve --livereload

test: .venv/dev.stamp npm
	$(BIN)/python hatch_build.py --tests
	sh scripts/ensure.sh chromium
	$(BIN)/python -m compileall -q plugin
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The next two install the wheel into an environment of their own, made anew each time.
lowest: .venv/uv.stamp npm
	uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	uv pip install --quiet --python .venv/lowest --resolution lowest-direct ".[mcp]"
	.venv/lowest/bin/mkdocs build --strict --site-dir .venv/lowest/site
	uv pip install --quiet --python .venv/lowest hypothesis playwright pytest mkdocs-redirects mkdocs-static-i18n
	.venv/lowest/bin/pytest --quiet tests/released tests/plugin/test_serve.py tests/recipes/test_tutorial.py

techdocs: .venv/uv.stamp npm
	uv venv --quiet --clear --python $(BIN)/python .venv/techdocs
	uv pip install --quiet --python .venv/techdocs . mkdocs-techdocs-core
	.venv/techdocs/bin/mkdocs build --strict --config-file tests/techdocs.yml --site-dir $(CURDIR)/.venv/techdocs/site
	grep -q 'class="rb-body"' .venv/techdocs/site/kb/guides/verify-a-signature/index.html
	grep -q 'kb/guides/verify-a-signature/' .venv/techdocs/site/search/search_index.json

recipes: .venv/dev.stamp .venv/recipes.stamp
	PATH="$(CURDIR)/.venv/recipes/bin:$$PATH" $(BIN)/pytest --quiet tests/recipes/with_outside_programs.py

windows: .venv/uv.stamp npm
	sh scripts/windows.sh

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

.venv/uv.stamp: .venv/pip.stamp
	$(PIP) uv
	@touch $@

.venv/recipes.stamp: .venv/pip.stamp
	@command -v micromamba >/dev/null || { echo "Install micromamba, then run this again." >&2; exit 1; }
	micromamba create --quiet --yes --prefix $(CURDIR)/.venv/recipes --channel conda-forge \
		actionlint gh jq "nodejs>=22.19" shellcheck
	PATH="$(CURDIR)/.venv/recipes/bin:$$PATH" npm install --silent --global --prefix .venv/recipes wrangler@4
	$(PIP) check-jsonschema pre-commit
	@touch $@
