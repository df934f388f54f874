"""Writes Mermaid source that version 10.4 and later, and so GitHub, can draw."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from msgspec import Struct

from ..._model.architecture import Component
from .kinds import ACTOR, NodeStyle

_LABEL_COLUMNS = 24
_WIDE = "\u3000-\u30ff\u3400-\u9fff\uff01-\uff60"
# Chinese and Japanese may break after any character, but not before a closing mark.
_UNBROKEN = re.compile(f" *(?:[{_WIDE}]|[^ {_WIDE}]+)[、。，ー」）]*")
_URL_MARKS = "/:%#?=&"
# Mermaid takes "direction LR" for a statement even inside quotes.
_SYNTAX = re.compile(r"[^\w ]|_|(?<=direction) ", re.IGNORECASE)
# It drops these however they are written, but keeps a no-break space.
_EXTRA_SPACE = re.compile(r"(?<![^ ]) | $")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
# Any other `via`, such as "import and rpc", may be more than an import.
_IMPORT = re.compile(r"imports?|re-?exports?", re.IGNORECASE)
_TYPE_IMPORT = re.compile(r"types?([ -](only|imports?))?|import[ -]types?", re.IGNORECASE)


class Node(Struct, frozen=True):
    id: str
    """Such as `n1`. It is made up, because real names collide with Mermaid's keywords."""
    name: str
    style: NodeStyle
    caption: str = ""
    """A second, smaller line."""
    description: str = ""
    component: Component | None = None
    """The component whose page it links to."""
    is_focus: bool = False


class Edge(Struct, frozen=True):
    source: Node
    target: Node
    label: str = ""
    via: str = ""
    """That of the connection that it stands for, if the system has it now."""
    mark_style: str = ""
    """How a changed connection is drawn, in Mermaid's notation."""

    @property
    def is_import(self) -> bool:
        return self.is_type_import or bool(_IMPORT.fullmatch(self.via))

    @property
    def is_type_import(self) -> bool:
        return bool(_TYPE_IMPORT.fullmatch(self.via))


def escape(text: str) -> str:
    """Text that Mermaid shows as typed wherever it stands. Control characters become spaces."""
    printable = _EXTRA_SPACE.sub("\N{NO-BREAK SPACE}", _UNPRINTABLE.sub(" ", text) or " ")
    return _SYNTAX.sub(lambda match: f"#{ord(match[0])};", printable)


def write_flowchart(
    nodes: Sequence[Node],
    edges: Sequence[Edge],
    groups: Mapping[str, Sequence[Node]] | None = None,
    *,
    has_dotted_imports: bool = False,
) -> str:
    """Each statement has a line of its own, so that a page's script can draw a part by choosing lines."""
    classes = {style: f"k{index}" for index, style in enumerate(dict.fromkeys(node.style for node in nodes))}
    lines = []
    for node in nodes:
        before, after = node.style.brackets
        label = escape(node.name) + (f"<br/>{escape(node.caption)}" if node.caption else "")
        lines.append(f'{node.id}{before}"{label}"{after}:::{classes[node.style]}')
    for index, (title, members) in enumerate((groups or {}).items()):
        lines += [f'subgraph g{index}["{escape(title)}"]', *(node.id for node in members), "end"]
    for edge in edges:
        arrow = "-.->" if has_dotted_imports and edge.is_import and not edge.mark_style else "-->"
        label = f'|"{wrapped(edge.label)}"|' if edge.label.strip() else ""
        lines.append(f"{edge.source.id} {arrow}{label} {edge.target.id}")
    # A see-through fill leaves the text to the theme, which knows whether the page is dark.
    lines += [
        f"classDef {name} fill:{style.colour}26,stroke:{style.colour}" for style, name in classes.items()
    ]
    lines += [f"style {node.id} stroke-width:4px" for node in nodes if node.is_focus]
    lines += [f"linkStyle {index} {edge.mark_style}" for index, edge in enumerate(edges) if edge.mark_style]
    return _document("flowchart LR", lines)


def write_link(node: Node, href: str) -> str:
    """The line that makes a node of a flowchart a link."""
    return f'  click {node.id} href "{quote(href, _URL_MARKS)}"\n'


def write_sequence(nodes: Sequence[Node], edges: Sequence[Edge]) -> str:
    lines = ["autonumber"]
    for node in nodes:
        lines.append(f"{'actor' if node.style is ACTOR else 'participant'} {node.id} as {escape(node.name)}")
    lines += [f"{edge.source.id}->>{edge.target.id}: {wrapped(edge.label)}" for edge in edges]
    return _document("sequenceDiagram", lines)


def wrapped(label: str) -> str:
    """A label broken into lines between words, since a long one would widen its whole column."""
    lines = [""]
    for word in _UNBROKEN.findall(re.sub(r"[\t-\r]", " ", label)):
        if lines[-1] and _width(lines[-1] + word) > _LABEL_COLUMNS:
            lines.append(word.lstrip(" "))
        else:
            lines[-1] += word
    return "<br/>".join(map(escape, lines))


def _width(text: str) -> int:
    return len(text) + len(re.findall(f"[{_WIDE}]", text))


def _document(header: str, lines: Sequence[str]) -> str:
    return "\n  ".join([header, *lines]) + "\n"
