"""What the code and the wrangler configs say about the map."""

from dataclasses import dataclass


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


@dataclass(frozen=True, slots=True)
class Code:
    evidence: tuple[Evidence, ...] = ()
    """The most telling first, for each pair of components."""
