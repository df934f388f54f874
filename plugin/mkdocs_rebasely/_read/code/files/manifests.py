"""The settings files of packages, such as package.json and Cargo.toml."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from ...._model.patterns import Pattern
from ...._repo.problems import UnreadableError
from ...._repo.text import read_text
from ...._repo.tree import Tree
from .settings import Table, parse_settings

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_DECLARATION_OR_ENTITY = re.compile(r"<\?xml [^>\n]{0,100}>|&(?!(?:lt|gt|amp|quot|apos);)\w+;")


class Manifests:
    """Reads files such as package.json, each once. Paths are relative to the top of the repository."""

    def __init__(self, tree: Tree) -> None:
        self.files = tree.files.repository_paths
        self.root = tree.files.from_top(".")
        self.errors: dict[str, UnreadableError] = {}
        self._tree = tree
        self._read: dict[str, Table] = {}
        self._xml: dict[str, Element | None] = {}

    @cached_property
    def below_root(self) -> list[str]:
        """The files at or below the root, sorted."""
        return [self._tree.files.prefix + path for path in self._tree.files.paths]

    def matching(self, pattern: Pattern) -> list[str]:
        return self._tree.files.seen_from("").matching(pattern)

    def read(self, path: str, parse: Callable[[str, str], Table] = parse_settings) -> Table:
        """The settings of a file: none if it is absent, or unreadable and so listed in `errors`."""
        if path not in self._read and path in self.files:
            try:
                self._read[path] = parse(read_text(self._tree, self._tree.files.from_root(path)), path)
            except UnreadableError as error:
                self._read[path], self.errors[path] = {}, error
        return self._read.get(path, {})

    def text(self, path: str) -> str:
        """The text of a build's file, in which a stray byte does no harm. Empty if it is in `errors`."""
        try:
            return read_text(self._tree, self._tree.files.from_root(path), errors="replace")
        except UnreadableError as error:
            self.errors[path] = error
            return ""

    def xml(self, path: str) -> "Element | None":
        """The root of an XML file, with no namespaces in its tags. None if it is absent or in `errors`."""
        if path not in self._xml and path in self.files:
            self._xml[path] = None
            try:
                self._xml[path] = _parse_xml(self.text(path))
            except UnreadableError as error:
                self.errors.setdefault(path, error)
        return self._xml.get(path)


def _parse_xml(text: str) -> "Element":
    from xml.etree.ElementTree import ParseError, fromstring  # Most repositories have no such file.

    # Maven also knows the entities of HTML, and both it and MSBuild allow space before the declaration.
    plain = _DECLARATION_OR_ENTITY.sub("", text)
    try:
        root = fromstring(plain)
    except ParseError as error:
        message = f"the file is not valid XML: {error.msg.partition(':')[0]}"
        hint = "Look for a tag that is not closed, or a bare `&` or `<`, here or above."
        raise UnreadableError(error.position[0], message, hint) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
