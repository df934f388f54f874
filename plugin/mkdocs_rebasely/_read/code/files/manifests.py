"""The settings files of packages, such as package.json and Cargo.toml."""

from collections.abc import Callable

from ...._repo.problems import UnreadableError
from ...._repo.text import read_text
from ...._repo.tree import Tree
from .settings import Table, parse_settings


class Manifests:
    """Reads files such as package.json, each once. Paths are relative to the top of the repository."""

    def __init__(self, tree: Tree) -> None:
        self.files = tree.files.repository_paths
        self.root = tree.files.from_top(".")
        self.errors: dict[str, UnreadableError] = {}
        self._tree = tree
        self._read: dict[str, Table] = {}

    def read(self, path: str, parse: Callable[[str, str], Table] = parse_settings) -> Table:
        """The settings of a file: none if it is absent, or unreadable and so listed in `errors`."""
        if path not in self._read and path in self.files:
            try:
                self._read[path] = parse(read_text(self._tree, self._tree.files.from_root(path)), path)
            except UnreadableError as error:
                self._read[path], self.errors[path] = {}, error
        return self._read.get(path, {})
