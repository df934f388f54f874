"""What the code and the wrangler configs say about the map."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .findings import Finding


@dataclass(frozen=True, slots=True)
class Evidence:
    """A place that shows one component using another."""

    source: str
    target: str
    path: str
    line: int
    description: str
    """Completes "<source> ...", as in "reads the binding BLOBS"."""
    requires_declaration: bool
    via: str = "import"
    """What a `talks_to` entry would call it."""


@dataclass(frozen=True, slots=True)
class Binding:
    name: str
    kind: str
    """The kind of component that it reaches; `external` where the format has none for it."""
    section: str
    """Where the config lists it, such as `r2_buckets`."""
    path: str
    line: int
    resource: str = ""
    """The bucket, database, namespace, queue or class behind it."""
    service: str = ""
    """The Worker behind it."""

    def suits(self, kind: str) -> bool:
        return kind in (self.kind, "external") or (kind, self.kind) == ("durable-object", "container")


@dataclass(frozen=True, slots=True)
class WranglerConfig:
    """One file, with all its environments taken together."""

    path: str
    names: tuple[str, ...]
    entries: tuple[str, ...]
    """Each `main`, relative to the root. It need not exist."""
    bindings: tuple[Binding, ...]
    classes: frozenset[str]
    """Of Durable Objects and containers."""
    consumed_queues: Mapping[str, int]
    """Each name, with its line."""
    tail_workers: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Unscanned:
    path: str
    reason: str
    """Completes "it ...", as in "is written in Rust"."""


@dataclass(frozen=True, slots=True)
class Code:
    evidence: tuple[Evidence, ...] = ()
    """The most telling first, for each pair of components. Not every place is listed."""
    owners: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The components that own each owned file, in the order of the map."""
    configs: tuple[WranglerConfig, ...] = ()
    lacks_a_config: bool = False
    """A wrangler config could not be read, so what the others lack proves nothing."""
    scanned: frozenset[str] = frozenset()
    """The components with code that was read."""
    unscanned: Mapping[str, tuple[Unscanned, ...]] = field(default_factory=dict)
    """The code that was not read, by component."""
    unresolved: frozenset[str] = frozenset()
    """The components whose imports depend on a tsconfig.json or package.json that could not be read."""
    findings: tuple[Finding, ...] = ()
