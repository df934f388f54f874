"""The nodes of a parsed Markdown text. Plain text is a `str`, in which a soft line break is a newline."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from .span import Span

NOWHERE = Span(0, 0, 0, 0)
"""The span of a node that stands in no file."""
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".apng", ".bmp", ".ico")

Attributes = tuple[tuple[str, str], ...]
"""Those of an HTML element, already found safe."""


class Code(Struct, frozen=True):
    text: str
    span: Span = NOWHERE


class Styled(Struct, frozen=True):
    tag: str
    """`em`, `strong` or `s`; in formats that allow HTML, any of its safe tags."""
    children: "Inlines"
    attributes: Attributes = ()


class Math(Struct, frozen=True):
    """A formula within a line. One in a block of its own is a `CodeBlock`."""

    tex: str
    is_display: bool = False


class Anchor(Struct, frozen=True):
    """A place that links can lead to: `^name` at the end of a block, or `<a name>`."""

    name: str


class LineBreak(Struct, frozen=True):
    pass


class FootnoteReference(Struct, frozen=True):
    number: int
    repeat: int
    """How many references to the same footnote come before this one."""


class Link(Struct, frozen=True, eq=False):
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
    image_form: Literal["", "note", "file"] = ""
    """What it names, if it is written as `![text](path)` in a vault and is no image. Its span has the `!`."""

    @property
    def is_vault_embed(self) -> bool:
        """Whether a vault shows its target in its place, if it has a line of its own."""
        return (self.kind == "wiki" and self.is_transclusion) or self.image_form == "note"

    @property
    def lines(self) -> tuple[int, int] | None:
        return line_range(self.fragment)

    @property
    def written_target(self) -> str:
        return f"{self.target}#{self.fragment}" if self.fragment else self.target


def line_range(fragment: str) -> tuple[int, int] | None:
    """The first and last line that a fragment such as `L10-L20` names."""
    match = re.fullmatch(r"L([0-9]{1,9})(?:C\d+)?(?:-L?([0-9]{1,9})(?:C\d+)?)?", fragment)
    return (int(match[1]), max(int(match[1]), int(match[2] or 0))) if match else None


Inline = str | Code | Math | Anchor | Styled | LineBreak | FootnoteReference | Link
Inlines = tuple[Inline, ...]


class Paragraph(Struct, frozen=True):
    children: Inlines
    span: Span
    embed: Link | None = None
    """Its only content, if that is a link with the title `embed`, or a vault's embed."""
    is_bare: bool = False
    """It is text between HTML tags, and no paragraph of its own."""


class Heading(Struct, frozen=True, eq=False):
    level: int
    text: str
    anchor: str
    children: Inlines
    span: Span


class Row(Struct, frozen=True):
    cells: tuple[Inlines, ...]
    span: Span


class Table(Struct, frozen=True):
    children: tuple[Row, ...]
    """The first row is the header."""
    alignments: tuple[str, ...]
    """`left`, `center`, `right` or empty, for each column."""
    span: Span


class CodeBlock(Struct, frozen=True):
    language: str
    code: str
    span: Span = NOWHERE

    @property
    def is_diagram(self) -> bool:
        return self.language.lower() == "mermaid"

    @property
    def is_math(self) -> bool:
        return self.language.lower() == "math"


class Rule(Struct, frozen=True):
    span: Span


class Quote(Struct, frozen=True):
    children: "Blocks"
    alert: str
    """The kind of a GitHub alert, such as `warning`. It is empty for a plain quotation."""
    span: Span
    title: Paragraph | None = None
    """A callout's own title, which is also the first of its children."""
    is_open: bool | None = None
    """How a callout that can be folded starts."""


class HtmlBlock(Struct, frozen=True):
    """A safe element such as `<details>`, with the blocks between its tags."""

    tag: str
    children: "Blocks"
    attributes: Attributes
    span: Span


class Item(Struct, frozen=True):
    children: "Blocks"
    is_done: bool | None
    """Whether its task is ticked, or None if it is no task."""
    span: Span
    mark: str = ""
    """In a vault, the sign other than `x` that ticks it."""


class List(Struct, frozen=True):
    children: tuple[Item, ...]
    start: int | None
    """The first number, or None for bullets."""
    is_tight: bool
    span: Span


class Footnote(Struct, frozen=True):
    children: "Blocks"
    number: int
    reference_count: int


class Footnotes(Struct, frozen=True):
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
