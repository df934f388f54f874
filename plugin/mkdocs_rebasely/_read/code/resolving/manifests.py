"""Reads each tsconfig.json and package.json once. Paths are relative to the top of the repository."""

import posixpath
from typing import Any

from ...._model.findings import Finding, Severity
from ...problems import UnreadableError
from ...text import read_text
from ...tree import Tree
from ..jsonc import parse_jsonc


class Manifests:
    def __init__(self, tree: Tree) -> None:
        self.files = tree.files.repository_paths
        self.errors: dict[str, UnreadableError] = {}
        self._tree = tree
        self._read: dict[str, dict[str, Any]] = {}

    def read(self, path: str) -> dict[str, Any]:
        """Empty if it is absent or unreadable."""
        if path not in self._read and path in self.files:
            try:
                self._read[path] = parse_jsonc(read_text(self._tree, self._tree.files.from_root(path)))
            except UnreadableError as error:
                self._read[path], self.errors[path] = {}, error
        return self._read.get(path, {})

    def finding(self, path: str) -> Finding:
        # The format asks nothing of these files, so a fault in one does not fail a build.
        reported = self._tree.files.from_root(path)
        return self.errors[path].finding(reported, posixpath.basename(path), Severity.WARNING)
