"""The map of a system: components, views and flows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from .findings import Finding
from .patterns import Pattern
from .services import kind_of_image

KINDS = ("worker", "durable-object", "r2-bucket", "d1", "kv", "queue", "container", "library", "external")
_GENERAL_KINDS = {"d1": "database", "kv": "key-value-store", "r2-bucket": "object-store"}
_NETWORK = re.compile(
    r"\b(?:https?|g?rpc-web|grpcs?|json-?rpc|trpc|graphql|rest|web-?sockets?|wss?|sse|webhooks?|fetch|network"
    r"|tcp|udp|amqp|mqtt|kafka|nats|smtp|otlp|sql|postgres(?:ql)?|mysql|redis)\d?\b",
    re.IGNORECASE,
)
MAX_DRAWN_COMPONENTS, MAX_DRAWN_CONNECTIONS = 500, 1500
CLASS_KINDS = ("durable-object", "container")
"""The kinds that a Worker exports as a class."""


class Connection(Struct, frozen=True):
    source: str
    target: str
    via: str
    line: int

    @property
    def is_over_network(self) -> bool:
        """Whether `via` names a network protocol. Such a connection leaves no trace in the imports."""
        return bool(_NETWORK.search(self.via))


class Component(Struct, frozen=True, eq=False):
    name: str
    path: str
    line: int
    kind: str = ""
    """One of `KINDS`; anything else has been reported."""
    description: str = ""
    binding: str = ""
    binding_line: int = 0
    owns: tuple[Pattern, ...] = ()
    talks_to: tuple[Connection, ...] = ()
    technology: str = ""
    """Its main language or its image, once the code has been read."""
    is_damaged: bool = False
    """Part of its entry could not be read, so what it lacks proves nothing."""

    @property
    def shown_kind(self) -> str:
        """The kind to draw. A container may run a database, and only a bound store is Cloudflare's."""
        if self.binding:
            return self.kind
        kind = kind_of_image(self.technology) if self.kind == "container" else self.kind
        return _GENERAL_KINDS.get(kind, kind)

    def finding(self, rule: str, line: int, message: str, hint: str) -> Finding:
        return Finding(rule, self.path, line, self.name, message, hint, component=self.name)


class View(Struct, frozen=True, eq=False):
    name: str
    path: str
    description: str
    components: Mapping[str, int]
    """Each name, with its line."""


class Step(Struct, frozen=True):
    source: str
    target: str
    label: str
    line: int


class Flow(Struct, frozen=True, eq=False):
    name: str
    path: str
    title: str
    description: str = ""
    actors: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    is_damaged: bool = False
    """Its actors could not be read."""

    @property
    def participants(self) -> tuple[str, ...]:
        """The components and actors, in order of appearance."""
        return tuple(dict.fromkeys(name for step in self.steps for name in (step.source, step.target)))


class Architecture(Struct, frozen=True, eq=False, dict=True):
    path: str
    """The path of system.yaml, even if there is none."""
    components: Mapping[str, Component]
    views: tuple[View, ...] = ()
    flows: tuple[Flow, ...] = ()
    findings: tuple[Finding, ...] = ()
    is_damaged: bool = False
    """system.yaml could not be read, so a name that it lacks proves nothing."""

    @cached_property
    def connections(self) -> tuple[Connection, ...]:
        """The connections whose target exists."""
        declared = (connection for component in self.components.values() for connection in component.talks_to)
        return tuple(connection for connection in declared if connection.target in self.components)

    @cached_property
    def _by_target(self) -> Mapping[str, list[Connection]]:
        by_target = defaultdict(list)
        for connection in self.connections:
            by_target[connection.target].append(connection)
        return by_target

    def with_technologies(self, technologies: Mapping[str, str]) -> "Architecture":
        components = {
            name: replace(component, technology=technologies.get(name, ""))
            for name, component in self.components.items()
        }
        return replace(self, components=components)

    def why_not_drawn(self, names: Iterable[str]) -> str:
        """Why a map of these components is too large to draw, or nothing if it is not."""
        shown = self.components.keys() & set(names)
        connections = sum(connection.target in shown for name in shown for connection in self.outgoing(name))
        if len(shown) > MAX_DRAWN_COMPONENTS:
            return f"it has {len(shown):,} components, and at most {MAX_DRAWN_COMPONENTS} are drawn"
        if connections > MAX_DRAWN_CONNECTIONS:
            return f"it has {connections:,} connections, and at most {MAX_DRAWN_CONNECTIONS:,} are drawn"
        return ""

    def outgoing(self, name: str) -> list[Connection]:
        return [
            connection
            for connection in self.components[name].talks_to
            if connection.target in self.components
        ]

    def incoming(self, name: str) -> list[Connection]:
        return self._by_target.get(name, [])
