"""What the code and the wrangler configs say about the map."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from .findings import Finding
from .services import Service, VanishedService

_VIA = {
    "durable-object": "rpc",
    "container": "rpc",
    "worker": "service",
    "r2-bucket": "r2",
    "external": "binding",
}
_SETTINGS = (
    "vars", "secrets", "secrets_store_secrets", "assets", "version_metadata",
    "wasm_modules", "text_blobs", "data_blobs",
)  # fmt: skip


def binding_via(kind: str) -> str:
    """The usual `via` of a connection through a binding to a component of this kind."""
    return _VIA.get(kind, kind)


class EvidenceKind(Enum):
    IMPORT = auto()
    TYPE_IMPORT = auto()
    RE_EXPORT = auto()
    BINDING = auto()
    CONFIG = auto()
    SERVICE = auto()
    """A compose service names another."""
    QUEUE_CONSUMER = auto()
    GUESS = auto()
    """An indirect sign, for a pair of components that has no other."""


class Evidence(Struct, frozen=True):
    """A place that shows one component using another."""

    source: str
    target: str
    path: str
    line: int
    kind: EvidenceKind
    description: str
    """Completes "<source> ...", as in "reads the binding BLOBS"."""
    via: str = "import"
    """What a `talks_to` entry would call it."""
    requires: tuple[str, ...] = ()
    """The source must declare one of these: the target, or another component with the same binding.
    Empty where the place only supports a connection."""


class Binding(Struct, frozen=True):
    """One binding in a wrangler config."""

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

    @property
    def component_kind(self) -> str:
        """The kind of a new component for it. A Worker that the map lacks is taken to be elsewhere."""
        return "external" if self.kind == "worker" else self.kind

    @property
    def is_setting(self) -> bool:
        """Whether it is a variable, a secret or an asset, which has no place on a map."""
        return self.section in _SETTINGS

    def suits(self, kind: str) -> bool:
        """Whether a component of this kind may have the binding."""
        return kind in (self.kind, "external") or (kind, self.kind) == ("durable-object", "container")


class WranglerConfig(Struct, frozen=True):
    """One file, with all its environments taken together."""

    path: str
    names: tuple[str, ...]
    entries: tuple[str, ...]
    """Each `main`, relative to the root. It need not exist."""
    bindings: tuple[Binding, ...]
    classes: frozenset[str]
    """The class names of its Durable Objects and containers."""
    containers: frozenset[str]
    consumed_queues: Mapping[str, int]
    """Each name, with its line."""
    tail_workers: Mapping[str, int]
    environments: tuple[dict[str, Any], ...]
    """The settings as they were parsed: those at the top, then those of each `env`."""


class UnmappedBinding(Struct, frozen=True):
    """A binding that no component has, with the first place that reads it."""

    binding: Binding
    reader: str
    path: str
    line: int


class Unscanned(Struct, frozen=True):
    """A source file that could not be searched for connections."""

    path: str
    reason: str
    """Completes "it ...", as in "is written in Ruby"."""
    is_partly_read: bool = False


class CodeFacts(Struct, frozen=True):
    """All that reading the code and the configs of one base found."""

    evidence: tuple[Evidence, ...] = ()
    """The places that show connections, the strongest first for each pair. Not every place is listed."""
    owners: Mapping[str, tuple[str, ...]] = {}
    """The components that own each owned file, in the order of the map."""
    tests: frozenset[str] = frozenset()
    """The owned files that are tests."""
    configs: tuple[WranglerConfig, ...] = ()
    lacks_a_config: bool = False
    """A wrangler config could not be read, so what the others lack proves nothing."""
    languages: tuple[str, ...] = ()
    """The names of the languages that can be read."""
    scanned: frozenset[str] = frozenset()
    """The components with code that was read."""
    unscanned: Mapping[str, tuple[Unscanned, ...]] = {}
    """The code that was not read, by component."""
    unread_names: Mapping[str, str] = {}
    """For a component, a file that was not wholly read, so that uses of the names in it may be missed."""
    unresolved: frozenset[str] = frozenset()
    """The components whose imports depend on a manifest, such as tsconfig.json, that could not be read."""
    unmapped: tuple[UnmappedBinding, ...] = ()
    unowned: Mapping[str, Sequence[str]] = {}
    """The source files that no component owns, by their package or folder."""
    services: Mapping[Service, str] = {}
    """The component of each compose service that has one."""
    unmapped_services: tuple[Service, ...] = ()
    compose_files: frozenset[str] | None = None
    """None if one could not be read, so that what the others lack proves nothing."""
    vanished_services: tuple[VanishedService, ...] = ()
    technologies: Mapping[str, str] = {}
    """The main language or the image of each component, where that can be told."""
    findings: tuple[Finding, ...] = ()
