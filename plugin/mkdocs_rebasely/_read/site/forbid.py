"""Reads the option `forbid`, with the line of each part."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ..._model.findings import UsageError
from ..._model.forbid import ForbidRule
from ..._model.patterns import Pattern
from ..._model.suggestions import Vocabulary
from ..yaml.nodes import Node, Table
from .option_lines import find_option, item_of

_KEYS = ("from", "to", "because")
_EXAMPLE = "Write it like `{from: mobile, to: db, because: 0004-one-api}`."


def parse_forbid(entries: Sequence[object], file: Path) -> tuple[ForbidRule, ...]:
    """Checks the entries as MkDocs has read them. `file` only gives their lines. Raises `UsageError`."""
    if not entries:
        return ()
    file, written = find_option(file, "forbid")
    return tuple(_rule(entry, file, item_of(written, index)) for index, entry in enumerate(entries))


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
        written = value if isinstance(value, list) else [value]
        for index, text in enumerate(written):
            if not (isinstance(text, str) and text.strip()):
                raise error(key, f"`{name}` must be a name, a pattern or a list of them. Put each in quotes.")
            item = item_of(values.get(key), index)
            yield Pattern(text.strip(), item.line if item else line)

    key, because = given.get("because", ("", None))
    if not isinstance(because, str | None):
        raise error(
            key, "`because` must be the id of one decision, with no brackets. Put a number in quotes."
        )
    sources, targets = tuple(patterns("from")), tuple(patterns("to"))
    return ForbidRule(sources, targets, file, line, (because or "").strip(), line_of(key))
