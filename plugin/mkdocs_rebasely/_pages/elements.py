"""What a page is made of. A page holds no markup and no address of the site: its links are keys.

To add an element, give it a macro of its name in the templates and a case in `_write/markdown/pages.py`.
"""

from collections.abc import Hashable, Mapping, Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from .._model.embeds import NoteSection
from .._model.knowledge import Backlink
from .._model.nodes import CodeBlock, Heading, Inline, Inlines, Paragraph, Row
from .._model.notes import Note
from .._model.passages import ChangedLine
from .diagrams import Diagram

# Within a line.


class PageLink(Struct, frozen=True):
    key: Hashable
    """What the outline's addresses know the page by. None gives plain text."""
    text: Inline


class NoteLink(Struct, frozen=True):
    """A link that shows the note's title, and whether it is superseded."""

    note: Note
    has_preview: bool = True
    hidden_length: int = 0
    """How much of the title's start, such as its number, a reader sees elsewhere in the row."""
    heading: Heading | None = None


class ForgeLink(Struct, frozen=True):
    url: str
    """Empty where the forge is not known, which gives plain text."""
    text: "Inline | Day"


class SourceLink(Struct, frozen=True):
    """The file that a page comes from. A site offers to edit it, and Markdown names it."""

    path: str
    url: str
    edit_url: str


class Missing(Struct, frozen=True):
    """The name of something that does not exist."""

    name: str


class Badge(Struct, frozen=True):
    kind: str
    text: str


class Day(Struct, frozen=True):
    day: date


class TypeDot(Struct, frozen=True):
    """A dot in the colour that the maps of notes give a type."""

    hue: int | None
    """None gives the hollow dot of a superseded note."""


class ComponentKind(Struct, frozen=True):
    kind: str


class Meter(Struct, frozen=True):
    percent: int


class Detail(Struct, frozen=True):
    """Lesser text that follows the main text of an entry."""

    children: "Text"


class Folded(Struct, frozen=True):
    """Text that a site shows only when its summary is opened."""

    summary: str
    children: "Text"


Piece = (
    Inline
    | PageLink
    | NoteLink
    | ForgeLink
    | SourceLink
    | Missing
    | Badge
    | Day
    | TypeDot
    | ComponentKind
    | Meter
    | Detail
    | Folded
)
Text = Sequence[Piece]

# Blocks.


class Prose(Struct, frozen=True):
    text: Text
    is_lead: bool = False


class NoteText(Struct, frozen=True):
    """A note's own text, below its title."""

    note: Note


class Embedded(Struct, frozen=True):
    """What an embed shows, under a caption that links to where it comes from."""

    caption: Text
    content: "CodeBlock | NoteSection | Figure"


class Fact(Struct, frozen=True):
    label: str
    value: Text
    """A fact with no value is not shown."""
    is_wide: bool = False
    anchor: str = ""


class Facts(Struct, frozen=True):
    facts: Sequence[Fact]


class Entries(Struct, frozen=True):
    items: Sequence[Text]
    style: Literal["notes", "findings", ""] = "notes"
    """Cards, findings, or a plain list."""


class Column(Struct, frozen=True):
    title: str
    is_labelled: bool = False
    """On a phone, where a row is a card, its cells need the title."""
    is_optional: bool = False
    """It is left out when all its cells are empty."""
    is_filtered: bool = True
    """The filter looks for words in it."""


class Listing(Struct, frozen=True):
    """A table of things."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Text]]
    style: Literal["log", "links", "files", ""] = ""
    row_attributes: Sequence[dict[str, str]] = ()
    """For each row, what the filter and the map of notes read."""

    @property
    def shown(self) -> list[tuple[int, Column]]:
        """The columns to show, with their positions."""
        columns = enumerate(self.columns)
        return [
            (index, column)
            for index, column in columns
            if not column.is_optional or any(row[index] for row in self.rows)
        ]


class NoteList(Struct, frozen=True):
    """A table of notes with filters. With a legend, it is drawn as a map too."""

    listing: Listing
    filters: Sequence[str]
    legend: Sequence[Text] = ()


class ChangedStep(Struct, frozen=True):
    """One step of a changed flow."""

    number: int | None
    """None for one that was removed."""
    text: Text
    summary: Text
    """What the list of changes above the diagram says of it. Empty if it has not changed."""
    anchor: str


class Figure(Struct, frozen=True):
    diagram: Diagram
    steps: Sequence[ChangedStep] = ()
    list_title: str = ""
    """The heading of the list that says the same in Markdown."""


class Switcher(Struct, frozen=True):
    """The buttons that lead from one view of the map to the others."""

    links: Sequence[PageLink]
    current: Hashable


class Tallies(Struct, frozen=True):
    """Large counts at the top of a page: each with its label, its kind and the anchor of its section."""

    counts: Sequence[tuple[int, str, str, str]]


class Backlinks(Struct, frozen=True):
    note: Note
    shown: Sequence[Backlink]


class CodeChange(Struct, frozen=True):
    place: ForgeLink
    line: ChangedLine | None
    """None if its file's text may not be published. Markdown gives only the place."""


class DoubtfulSentence(Struct, frozen=True):
    """A sentence of a stale note, with the changes in the code that bear on it."""

    number: int
    quote: Inlines
    changes: Sequence[CodeChange]


class DoubtfulSentences(Struct, frozen=True):
    lead: str
    sentences: Sequence[DoubtfulSentence]


class Section(Struct, frozen=True):
    """A heading with what stands under it."""

    title: str
    anchor: str
    blocks: "Elements"
    level: int = 2
    key: Hashable = None
    """The page that the title links to."""
    badge: Badge | None = None


class Banner(Struct, frozen=True):
    kind: Literal["superseded", "stale", "outdated", "problems", "attention"]
    title: str
    blocks: "Elements"


Element = (
    Prose
    | NoteText
    | Embedded
    | Facts
    | Entries
    | Listing
    | NoteList
    | Figure
    | Switcher
    | Tallies
    | Backlinks
    | DoubtfulSentences
    | Section
    | Banner
)
Elements = Sequence[Element]


class Sidebar(Struct, frozen=True):
    """The column beside a note, with its neighbours and backlinks."""

    backlinks: Backlinks
    all_backlinks: PageLink | None
    """The page that has them all, if there are too many to show here."""
    note_map: Hashable


Marks = Mapping[int, Paragraph | Heading | Row]
"""A copy of each block of a note that has a doubtful sentence, with that marked, by the `id` of the block."""


class Page(Struct, frozen=True):
    blocks: Elements
    banners: Sequence[Banner] = ()
    note: Note | None = None
    """The note whose title and text the page shows."""
    facts: Sequence[Fact] = ()
    """Those of the note."""
    sidebar: Sidebar | None = None
    title: str = ""
    problems: Banner | None = None
    marks: Marks = {}
    summary: Elements = ()
    """What needs attention, on the first page of a base."""
    is_home: bool = False
    """It is the first of all our pages, where a site shows its `site_description`."""
