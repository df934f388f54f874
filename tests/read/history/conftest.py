import pytest

from mkdocs_rebasely._model.body import Body
from mkdocs_rebasely._model.notes import Note
from mkdocs_rebasely._model.options import Options
from mkdocs_rebasely._model.patterns import Pattern
from mkdocs_rebasely._read.history import read_history
from mkdocs_rebasely._repo.cache import BuildCache
from mkdocs_rebasely._repo.git import Git
from mkdocs_rebasely._repo.tree import WorkTree


@pytest.fixture(scope="session")
def history_of():
    """Reads the history of the notes at some paths, which all describe the same code."""

    def read(root, *paths, describes=("src/**",), reviewed=None, cache=None):
        patterns = tuple(map(Pattern, describes))
        notes = [
            Note("api", each, "concept", "", Body(), reviewed=reviewed, describes=patterns) for each in paths
        ]
        return read_history(WorkTree(root), notes, cache or BuildCache(), Options(root))

    return read


@pytest.fixture
def git_calls(monkeypatch):
    """The git commands that were really run."""
    calls, start = [], Git._start

    def record(self, *arguments):
        calls.append(arguments[2] if arguments[0] == "-c" else arguments[0])
        return start(self, *arguments)

    monkeypatch.setattr(Git, "_start", record)
    return calls
