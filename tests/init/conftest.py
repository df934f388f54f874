import logging

import pytest
from click.testing import CliRunner
from mkdocs.commands.build import build
from mkdocs.config import load_config

from mkdocs_rebasely._cli import main


@pytest.fixture
def init(monkeypatch):
    """Runs `init` in a repository, and returns what it printed."""

    def run(repo, *arguments, cwd="", code=0):
        monkeypatch.chdir(repo.root / cwd)
        result = CliRunner().invoke(main, ["init", *arguments], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def build_strictly(caplog):
    def run(repo, config_file="mkdocs.yml"):
        with caplog.at_level(logging.WARNING, "mkdocs"):
            config = load_config(str(repo.root / config_file), strict=True)
            build(config)
        assert caplog.messages == []

    return run
