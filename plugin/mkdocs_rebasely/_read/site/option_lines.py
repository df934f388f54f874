"""Finds where an option stands in mkdocs.yml, which MkDocs does not tell."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import decode
from ..yaml.nodes import Items, Node, Scalar, Table, parse_yaml


def item_of(node: Node | None, index: int) -> Node | None:
    """An item of a list, or else the node that stands for the whole list."""
    return node.items[index] if isinstance(node, Items) and index < len(node.items) else node


def find_option(file: Path, name: str, heirs: tuple[Path, ...] = ()) -> tuple[Path, Node | None]:
    """The file that gives an option, which may be one that mkdocs.yml inherits from, and its node there."""
    with suppress(OSError, UnreadableError):
        config = parse_yaml(decode(file.read_bytes()), Problems(file.name, ""))
        if found := next(_options_within(config, name), None):
            return file, found
        parent = config.values.get("INHERIT") if isinstance(config, Table) else None
        if isinstance(parent, Scalar) and parent.text and file not in heirs:
            return find_option((file.parent / parent.text).resolve(), name, (*heirs, file))
    return file, None


def _options_within(node: Node, name: str) -> Iterator[Node]:
    if isinstance(node, Table) and isinstance(ours := node.values.get("rebasely"), Table):
        yield from (value for key, value in ours.values.items() if key.lower() == name)
    if not isinstance(node, Scalar):
        children = node.items if isinstance(node, Items) else node.values.values()
        for child in children:
            yield from _options_within(child, name)
