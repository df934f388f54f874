"""Reads the option `forbid`, with the line of each part."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..._model.findings import UsageError
from ..._model.forbid import ForbidRule
from ..._model.patterns import Pattern
from ..._model.suggestions import Vocabulary
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import decode
from ..yaml.nodes import Items, Node, Scalar, Table, parse_yaml

_KEYS = ("from", "to", "because")
_EXAMPLE = "Write it like `{from: mobile, to: db, because: 0004-one-api}`."


def parse_forbid(entries: Sequence[object], file: Path) -> tuple[ForbidRule, ...]:
    """Checks the entries as MkDocs has read them. `file` only gives their lines. Raises `UsageError`."""
    if not entries:
        return ()
    file, written = _find_option(file, ())
    return tuple(_rule(entry, file, _item(written, index)) for index, entry in enumerate(entries))


def _rule(entry: object, file: Path, node: Node | None) -> ForbidRule:
    line = node.line if node else 1
    values, keys = (node.values, node.key_spans) if isinstance(node, Table) else ({}, {})

    def line_of(key: object) -> int:
        return keys[str(key)].line if str(key) in keys else line

    def error(key: object, message: str) -> UsageError:
        return UsageError(f"{file}:{line_of(key)}: {message}")

    if not isinstance(entry, Mapping):
        raise error("", f"an entry of `forbid` must be keys with values. {_EXAMPLE}")
    given = {str(key).lower(): (key, value) for key, value in entry.items()}
    for name, (key, _) in given.items():
        if name not in _KEYS:
            raise error(key, f"`{key}` is not a key of `forbid`. {Vocabulary(_KEYS).hint(name, _EXAMPLE)}")

    def patterns(name: str) -> Iterator[Pattern]:
        key, value = given.get(name, (name, None))
        if value in (None, []):
            raise error(key, f"an entry of `forbid` needs `{name}`. {_EXAMPLE}")
        for index, text in enumerate(value if isinstance(value, list) else [value]):
            if not (isinstance(text, str) and text.strip()):
                raise error(key, f"`{name}` must be a name, a pattern or a list of them. Put each in quotes.")
            item = _item(values.get(key), index)
            yield Pattern(text.strip(), item.line if item else line)

    key, because = given.get("because", ("", None))
    if not isinstance(because, str | None):
        raise error(
            key, "`because` must be the id of one decision, with no brackets. Put a number in quotes."
        )
    sources, targets = tuple(patterns("from")), tuple(patterns("to"))
    return ForbidRule(sources, targets, file, line, (because or "").strip(), line_of(key))


def _item(node: Node | None, index: int) -> Node | None:
    """An item of a list, or else the node that stands for the whole list."""
    return node.items[index] if isinstance(node, Items) and index < len(node.items) else node


def _find_option(file: Path, heirs: tuple[Path, ...]) -> tuple[Path, Node | None]:
    """The file that gives the option, which may be one that mkdocs.yml inherits from, and its node there."""
    with suppress(OSError, UnreadableError):
        config = parse_yaml(decode(file.read_bytes()), Problems(file.name, ""))
        if found := next(_options_within(config), None):
            return file, found
        parent = config.values.get("INHERIT") if isinstance(config, Table) else None
        if isinstance(parent, Scalar) and parent.text and file not in heirs:
            return _find_option((file.parent / parent.text).resolve(), (*heirs, file))
    return file, None


def _options_within(node: Node) -> Iterator[Node]:
    if isinstance(node, Table) and isinstance(ours := node.values.get("rebasely"), Table):
        yield from (value for key, value in ours.values.items() if key.lower() == "forbid")
    if not isinstance(node, Scalar):
        for child in node.items if isinstance(node, Items) else node.values.values():
            yield from _options_within(child)
