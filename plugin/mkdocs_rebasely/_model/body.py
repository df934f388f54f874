"""A parsed Markdown text: finished HTML, with gaps for whatever depends on the rest of the site."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """A `[[link]]`, or a Markdown link or image that stays within the repository."""

    kind: Literal["wiki", "link", "image"]
    target: str
    """An id or a path, with no percent-encoding. Empty for a link within the note."""
    fragment: str
    label: str
    """What follows the pipe of a `[[link]]`, or the plain text of any other."""
    line: int
    tooltip: str = ""
    span: tuple[int, int] | None = None
    """Where in `Body.source` it is written: all of a `[[link]]`, or any other from its label's `]` on."""

    @property
    def written_target(self) -> str:
        return f"{self.target}#{self.fragment}" if self.fragment else self.target


Phrase = tuple[str | Link, ...]
"""Plain text, with `[[links]]` left open to show their targets' titles."""


@dataclass(frozen=True, slots=True)
class LinkEnd:
    link: Link


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str
    anchor: str


@dataclass(frozen=True, slots=True)
class CodeBlock:
    language: str
    code: str

    @property
    def is_diagram(self) -> bool:
        return self.language.lower() == "mermaid"


Html = tuple[str | Link | LinkEnd | Heading | CodeBlock, ...]
"""Strings are safe HTML. A heading stands where its permalink would go."""


@dataclass(frozen=True, slots=True, eq=False)
class Body:
    source: str = ""
    """The Markdown after the frontmatter."""
    title: Heading | None = None
    title_html: Html = ()
    """The content of the title, if that opens the text. It is then not in `html`."""
    html: Html = ()
    headings: tuple[Heading, ...] = ()
    links: tuple[Link, ...] = ()
    sentences: Mapping[Link, Phrase] = field(default_factory=dict)
    """The sentence around the first link to each target."""
    summary: Phrase = ()
    """The start of the first paragraph."""
    prose: tuple[Heading | Phrase, ...] = ()
    """The whole text block by block, less its diagrams, for searching."""
    word_count: int = 0
    """Not counting headings."""
