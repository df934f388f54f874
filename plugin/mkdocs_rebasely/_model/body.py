"""A parsed Markdown text: finished HTML, with gaps for whatever depends on the rest of the site."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

# `[[1]](url)` is a Markdown link whose label has brackets.
WIKI_LINK = re.compile(r"\[\[([^\[\]|`\n]{1,400})(?:\|([^\[\]]{0,400}))?\]\](?!\([^\s()]{1,2000}\))")


def split_wiki_link(match: re.Match[str]) -> tuple[str, str, str]:
    """The target, the heading and the label. Outside a table too, the pipe may be escaped."""
    target, _, fragment = match[1].removesuffix("\\").partition("#")
    return target.strip(), fragment.strip(), " ".join((match[2] or "").split())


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
    def lines(self) -> tuple[int, int] | None:
        """The first and last line that a fragment such as `L10-L20` names."""
        match = re.fullmatch(r"L([0-9]{1,9})(?:C\d+)?(?:-L?([0-9]{1,9})(?:C\d+)?)?", self.fragment)
        return (int(match[1]), max(int(match[1]), int(match[2] or 0))) if match else None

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


def anchor_for(heading: str) -> str:
    """GitHub's anchor for a heading, before repeats are numbered."""
    kept = (each for each in heading.lower() if each in " -_" or unicodedata.category(each)[0] in "LMN")
    anchor = "".join(kept).replace(" ", "-") or "section"
    # Material looks up its own elements by such ids.
    return f"user-content-{anchor}" if re.fullmatch(r"__[a-z]+(_\d+)*(_label)?", anchor) else anchor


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
    anchors: Mapping[str, Heading] = field(default_factory=dict)
    """Every heading, in order."""
    links: tuple[Link, ...] = ()
    sentences: Mapping[Link, Phrase] = field(default_factory=dict)
    """The sentence around the first link to each target."""
    summary: Phrase = ()
    """The start of the first paragraph."""
    prose: tuple[Heading | Phrase, ...] = ()
    """The whole text block by block, less its diagrams, for searching."""
    word_count: int = 0
    """Not counting headings."""

    def heading(self, fragment: str) -> Heading | None:
        """The heading that a link names, by its anchor or by its text."""
        return (self.anchors.get(fragment) or self.anchors.get(anchor_for(fragment))) if fragment else None
