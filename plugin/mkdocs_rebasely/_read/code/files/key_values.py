"""Reads the values of keys in YAML, JSON and TOML, which tells a key from others on its line."""

from collections.abc import Collection, Iterator

import yaml

from ...._repo.problems import UnreadableError
from .paths import extension
from .settings import parse_settings


def have_same_values(path: str, old: str, new: str, names: Collection[str]) -> bool:
    """Whether keys such as `retry.max` are shown to have the same values in two versions of a file."""
    try:
        before, after = ([list(_values(root, name)) for name in names] for root in _roots(path, old, new))
    except (UnreadableError, yaml.YAMLError, RecursionError, LookupError):
        return False
    return all(before) and before == after


def _roots(path: str, *texts: str) -> Iterator[object]:
    for text in texts:
        if extension(path) in ("yaml", "yml"):
            yield tuple(yaml.compose_all(text, yaml.SafeLoader))
        else:
            yield parse_settings(text, path) if extension(path) in ("json", "jsonc", "toml") else None


def _values(value: object, name: str) -> Iterator[str]:
    """Each value that a name may mean, as text. A key may have dots of its own."""
    for key, member in _members(value):
        if key == name:
            yield yaml.serialize(member) if isinstance(member, yaml.Node) else repr(member)
        elif name.startswith(f"{key}."):
            yield from _values(member, name.removeprefix(f"{key}."))


def _members(value: object) -> list[tuple[str, object]]:
    """The keys or indexes within a value, each with its value. Raises `LookupError` at a YAML merge."""
    match value:
        case tuple(documents):
            return [member for document in documents for member in _members(document)]
        case yaml.MappingNode(value=pairs):
            if any(key.value == "<<" for key, _ in pairs):
                raise LookupError
            return [(str(key.value), member) for key, member in pairs]
        case list(items) | yaml.SequenceNode(value=items):
            return [(str(index), item) for index, item in enumerate(items)]
        case dict():
            return list(value.items())
    return []
