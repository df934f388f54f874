"""The nodes of a parsed Markdown text. Plain text is a `str`, in which a soft line break is a newline."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from .span import Span

NOWHERE = Span(0, 0, 0, 0)
"""The span of a node that stands in no file."""
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".apng", ".bmp", ".ico")

Attributes = tuple[tuple[str, str], ...]
"""Those of an HTML element, already found safe."""


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    span: Span = NOWHERE


@dataclass(frozen=True, slots=True)
class Styled:
    tag: str
    """`em`, `strong` or `s`; in formats that allow HTML, any of its safe tags."""
    children: "Inlines"
    attributes: Attributes = ()


@dataclass(frozen=True, slots=True)
class Math:
    """A formula within a line. One in a block of its own is a `CodeBlock`."""

    tex: str
    is_display: bool = False


@dataclass(frozen=True, slots=True)
class Anchor:
    """A place that links can lead to: `^name` at the end of a block, or `<a name>`."""

    name: str


@dataclass(frozen=True, slots=True)
class LineBreak:
    pass


@dataclass(frozen=True, slots=True)
class FootnoteReference:
    number: int
    repeat: int
    """How many references to the same footnote come before this one."""


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """A `[[link]]`, a Markdown link or an image."""

    kind: Literal["wiki", "link", "image"]
    target: str
    """An id or a path, with no percent-encoding. It is empty for a link within the note, or with a `url`."""
    fragment: str
    label: str
    """What follows the pipe of a `[[link]]`, or the plain text of any other."""
    line: int
    tooltip: str = ""
    url: str = ""
    """The address of a link that leaves the repository."""
    children: "Inlines" = ()
    """The label of a Markdown link."""
    span: Span = NOWHERE
    destination_span: Span = NOWHERE
    """The part from the `]` that ends the label. A bare web address has none."""
    attributes: Attributes = ()
    """An image's size and alignment."""
    is_transclusion: bool = False
    """It is written as `![[name]]` in a vault. Its span takes in the `!`."""
    is_html: bool = False

    @property
    def lines(self) -> tuple[int, int] | None:
        """The first and last line that a fragment such as `L10-L20` names."""
        match = re.fullmatch(r"L([0-9]{1,9})(?:C\d+)?(?:-L?([0-9]{1,9})(?:C\d+)?)?", self.fragment)
        return (int(match[1]), max(int(match[1]), int(match[2] or 0))) if match else None

    @property
    def written_target(self) -> str:
        return f"{self.target}#{self.fragment}" if self.fragment else self.target


Inline = str | Code | Math | Anchor | Styled | LineBreak | FootnoteReference | Link
Inlines = tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    children: Inlines
    span: Span
    embed: Link | None = None
    """Its only content, if that is a link with the title `embed`, or `![[name]]`."""
    is_bare: bool = False
    """It is text between HTML tags, and no paragraph of its own."""


@dataclass(frozen=True, slots=True, eq=False)
class Heading:
    level: int
    text: str
    anchor: str
    former_anchor: str
    """Another anchor that published links may use. It is empty for most headings."""
    children: Inlines
    span: Span


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[Inlines, ...]
    span: Span


@dataclass(frozen=True, slots=True)
class Table:
    children: tuple[Row, ...]
    """The first row is the header."""
    alignments: tuple[str, ...]
    """`left`, `center`, `right` or empty, for each column."""
    span: Span


@dataclass(frozen=True, slots=True)
class CodeBlock:
    language: str
    code: str
    span: Span = NOWHERE

    @property
    def is_diagram(self) -> bool:
        return self.language.lower() == "mermaid"

    @property
    def is_math(self) -> bool:
        return self.language.lower() == "math"


@dataclass(frozen=True, slots=True)
class Rule:
    span: Span


@dataclass(frozen=True, slots=True)
class Quote:
    children: "Blocks"
    alert: str
    """The kind of a GitHub alert, such as `warning`. It is empty for a plain quotation."""
    span: Span
    title: Paragraph | None = None
    """A callout's own title, which is also the first of its children."""
    is_open: bool | None = None
    """How a callout that can be folded starts."""


@dataclass(frozen=True, slots=True)
class HtmlBlock:
    """A safe element such as `<details>`, with the blocks between its tags."""

    tag: str
    children: "Blocks"
    attributes: Attributes
    span: Span


@dataclass(frozen=True, slots=True)
class Item:
    children: "Blocks"
    is_done: bool | None
    """Whether its task is ticked, or None if it is no task."""
    span: Span


@dataclass(frozen=True, slots=True)
class List:
    children: tuple[Item, ...]
    start: int | None
    """The first number, or None for bullets."""
    is_tight: bool
    span: Span


@dataclass(frozen=True, slots=True)
class Footnote:
    children: "Blocks"
    number: int
    reference_count: int


@dataclass(frozen=True, slots=True)
class Footnotes:
    children: tuple[Footnote, ...]


Leaf = Paragraph | Heading | Row | CodeBlock | Rule
Container = Table | Quote | HtmlBlock | Item | List | Footnote | Footnotes
Block = Leaf | Container
Blocks = tuple[Block, ...]


def leaves(blocks: Iterable[Block]) -> Iterator[Leaf]:
    """The blocks that hold no other blocks, at any depth and in order."""
    for block in blocks:
        if isinstance(block, Container):
            yield from leaves(block.children)
        else:
            yield block


def inlines_of(leaf: Leaf) -> Inlines:
    """The running text of a block. The cells of a row are joined by dots."""
    if isinstance(leaf, Row):
        return tuple(node for cell in leaf.cells if cell for node in (" · ", *cell))[1:]
    return leaf.children if isinstance(leaf, Paragraph | Heading) else ()
