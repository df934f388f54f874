"""The attributes of a service as one file gives them, and how the definitions of several files merge."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from ....yaml.nodes import Items, Node, Scalar, Table
from .variables import interpolate

RESET, OVERRIDE = "!reset", "!override"
_ATTRIBUTES = (
    "image", "build", "container_name", "hostname", "profiles", "environment", "volumes", "extends",
    "depends_on", "links", "volumes_from", "network_mode", "ipc", "pid",
)  # fmt: skip
_SHORT_FORMS = {("build",): "context", ("extends",): "service"}

Key = tuple[str, ...]
"""The way to an attribute, such as `("build", "context")`. An item of a list is a key too."""


class Source(Struct, frozen=True):
    """A compose file, with what its values depend on."""

    path: str
    folder: str
    """Where its relative paths start. That is the project's folder, which need not be the file's."""
    variables: Mapping[str, str]

    def text(self, node: Node | None) -> str:
        return interpolate(node.text, self.variables) if isinstance(node, Scalar) else ""


class Value(NamedTuple):
    text: str
    source: Source
    line: int


class Definition(Struct, frozen=True):
    """The attributes of a service that bear on a map. It has none if the service itself is reset."""

    path: str
    line: int
    values: dict[Key, Value] = {}
    cleared: list[Key] = []
    """The attributes that `!reset` or `!override` takes from earlier definitions."""

    def text(self, *key: str) -> str:
        return self.values[key].text if key in self.values else ""

    def entries(self, *key: str) -> dict[str, Value]:
        """The keys of a mapping or the items of a list."""
        return {inner[-1]: value for inner, value in self.values.items() if inner and inner[:-1] == key}

    def merged_with(self, later: "Definition") -> "Definition":
        cleared = set(later.cleared)
        kept = {
            key: value
            for key, value in self.values.items()
            if cleared.isdisjoint(key[:length] for length in range(len(key) + 1))
        }
        return Definition(self.path, self.line, kept | later.values, later.cleared)


def read_definition(node: Node, source: Source, line: int) -> Definition:
    definition = Definition(source.path, line)

    def add(key: Key, node: Node, line: int) -> None:
        if node.tag:
            definition.cleared.append(key)
        if node.tag == RESET:
            return
        definition.values[key] = Value(source.text(node), source, line)
        if isinstance(node, Table):
            for name, value in node.values.items():
                if key or name in _ATTRIBUTES:
                    add((*key, name), value, node.key_spans[name].line)
        elif isinstance(node, Items):
            for item in node.items:
                # Of the lists that we read, only `volumes` holds mappings.
                text = source.text(item.values.get("source") if isinstance(item, Table) else item)
                name, _, assigned = text.partition("=")
                definition.values[*key, name] = Value(assigned, source, item.line)
        elif key in _SHORT_FORMS and node.text:
            definition.values[*key, _SHORT_FORMS[key]] = definition.values[key]

    add((), node, line)
    return definition
