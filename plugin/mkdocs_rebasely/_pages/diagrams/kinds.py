"""The name, colour and Mermaid shape of each kind of component. The templates have the icons."""

from msgspec import Struct
from msgspec.structs import replace


class NodeStyle(Struct, frozen=True):
    kind: str
    name: str
    colour: str
    """A middle tone, so that it stands out from a light page and from a dark one."""
    brackets: tuple[str, str]
    """Mermaid's notation for the shape; only those that Mermaid 10 knows."""


NODE_STYLES = {
    style.kind: style
    for style in (
        NodeStyle("worker", "Worker", "#d9670b", ("(", ")")),
        NodeStyle("durable-object", "Durable Object", "#9466f0", ("{{", "}}")),
        NodeStyle("r2-bucket", "R2 bucket", "#1f9d55", ("[\\", "/]")),
        NodeStyle("d1", "D1 database", "#3b82f6", ("[(", ")]")),
        NodeStyle("kv", "KV namespace", "#0e9aa7", (">", "]")),
        NodeStyle("queue", "Queue", "#e0489a", ("[/", "/]")),
        NodeStyle("container", "Container", "#a68a00", ("[[", "]]")),
        NodeStyle("library", "Library", "#7385a8", ("[", "]")),
        NodeStyle("external", "External", "#8c8782", ("([", "])")),
    )
}
NODE_STYLES |= {
    "database": replace(NODE_STYLES["d1"], name="Database"),
    "key-value-store": replace(NODE_STYLES["kv"], name="Key-value store"),
    "object-store": replace(NODE_STYLES["r2-bucket"], name="Object store"),
}
ACTOR = NodeStyle("actor", "Actor", "#8c8782", ("((", "))"))
JOB = NodeStyle("job", "Job", "#3b82f6", ("(", ")"))


def style_of(kind: str) -> NodeStyle:
    """The style of a kind of component. An unknown kind shows as it was typed."""
    return NODE_STYLES.get(kind) or NodeStyle("unknown", kind or "Unknown kind", "#e5484d", ("[", "]"))
