"""The name, colour and Mermaid shape of each kind of component. The templates have the icons."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Look:
    kind: str
    name: str
    colour: str
    """A middle tone, so that it stands out from a light page and from a dark one."""
    brackets: tuple[str, str]
    """Mermaid's notation for the shape; only those that Mermaid 10 knows."""


LOOKS = {
    look.kind: look
    for look in (
        Look("worker", "Worker", "#d9670b", ("(", ")")),
        Look("durable-object", "Durable Object", "#9466f0", ("{{", "}}")),
        Look("r2-bucket", "R2 bucket", "#1f9d55", ("[\\", "/]")),
        Look("d1", "D1 database", "#3b82f6", ("[(", ")]")),
        Look("kv", "KV namespace", "#0e9aa7", (">", "]")),
        Look("queue", "Queue", "#e0489a", ("[/", "/]")),
        Look("container", "Container", "#a68a00", ("[[", "]]")),
        Look("library", "Library", "#7385a8", ("[", "]")),
        Look("external", "External", "#8c8782", ("([", "])")),
    )
}
ACTOR = Look("actor", "Actor", "#8c8782", ("((", "))"))
JOB = Look("job", "Job", "#3b82f6", ("(", ")"))


def look_of(kind: str) -> Look:
    """A kind that is none of the nine has been reported, and shows as typed."""
    return LOOKS.get(kind) or Look("unknown", kind or "Unknown kind", "#e5484d", ("[", "]"))
