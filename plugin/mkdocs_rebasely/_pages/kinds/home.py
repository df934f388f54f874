"""A base's first page: what needs attention, its index, its map and its lists."""

from collections.abc import Iterator
from itertools import chain, count

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.embeds import MapPart
from ..._model.findings import MAP_GAPS, SEVERITY_NOUNS, Severity
from ..._model.nodes import Styled
from ..._model.notes import Group, Note
from ..._model.truncate import plural
from ..diagrams import component_map
from ..elements import (
    Banner,
    Detail,
    Element,
    Elements,
    Entries,
    Figure,
    NoteLink,
    Page,
    PageLink,
    Prose,
    Section,
    Text,
)
from ..site import Site
from .notes import note_page
from .pieces import first_pieces, joined, note_card

_MAX_CARDS = 36
_MAX_STALE_NOTES = 5


class _Headings:
    """Gives out headings that the page does not have yet."""

    def __init__(self, title: str, index: Note | None) -> None:
        own = (heading.text for heading in index.body.anchors.values()) if index else ()
        self._taken = set(map(self._key, (title, *own)))

    def __contains__(self, heading: str) -> bool:
        return self._key(heading) in self._taken

    def take(self, *choices: str) -> str:
        numbered = (f"{choices[-1]} ({number})" for number in count(2))
        heading = next(choice for choice in chain(choices, numbered) if choice not in self)
        self._taken.add(self._key(heading))
        return heading

    @staticmethod
    def _key(heading: str) -> str:
        """What is left without letter case, punctuation, emoji and a plural's ending."""
        return "".join(filter(str.isalnum, heading.casefold())).removesuffix("s") or heading


def notebook_page(site: Site, base: Base, index: Note | None) -> Page:
    page = note_page(site, base, index) if index else Page([])
    headings = _Headings(site.outline.front_page(base).title, index)
    blocks = [*page.blocks, *_map(site, base, headings)]
    linked = {note for _, note in site.knowledge.linked_notes(index)} if index else set()
    if base.notebook:
        for number, group in enumerate(base.notebook.groups, 1):
            blocks += _group(site, base, group, f"rb-group-{number}", linked, headings)
    banners = [banner for banner in page.banners if banner.kind == "stale"]
    return replace(page, blocks=blocks, banners=banners, sidebar=None)


def attention(site: Site, base: Base) -> Element:
    """A summary of the health page."""
    lines = list(_concerns(site, base))
    if lines:
        more: Text = [PageLink((base, "health"), "The health page"), " has the details."]
        return Banner("attention", "Needs attention", [Entries(lines, ""), Prose(more)])
    notices = len(site.findings_in(base))
    health = PageLink((base, "health"), plural(notices, "notice") if notices else "nothing")
    staleness = "No note is stale, and the" if base.history.freshness else "The"
    return Prose([Detail([f"{staleness} checks found {'only ' if notices else ''}", health, "."])])


def _concerns(site: Site, base: Base) -> Iterator[Text]:
    def strong(words: str) -> Styled:
        return Styled("strong", (words,))

    if stale := site.stale_notes(base):
        links = [NoteLink(note) for note in stale]
        opening = strong(f"{plural(len(stale), 'note')} may be out of date:")
        yield [opening, " ", *first_pieces(links, _MAX_STALE_NOTES, ", ")]
    if unknown := sum(freshness.state == "unknown" for freshness in base.history.freshness.values()):
        yield [strong(plural(unknown, "note")), " of unknown freshness"]
    findings = [finding for finding in site.findings_in(base) if finding.rule != "stale"]
    if gaps := sum(finding.rule in MAP_GAPS for finding in findings):
        yield [strong(plural(gaps, "thing")), " that the map lacks"]
    levels = [finding.severity for finding in findings if finding.rule not in MAP_GAPS]
    above = {finding.severity for finding in site.findings_in(base) if finding.rule in ("stale", *MAP_GAPS)}
    problems = [
        strong(plural(levels.count(level), ("other " if level in above else "") + SEVERITY_NOUNS[level]))
        for level in (Severity.ERROR, Severity.WARNING)
        if level in levels
    ]
    if problems:
        yield [*joined(problems, " and "), " from the checks"]


def _map(site: Site, base: Base, headings: _Headings) -> Elements:
    architecture, index = base.architecture, base.index
    if not architecture or not architecture.components:
        return []
    embedded = [site.embeds.of(index, link) for link in index.body.embeds] if index else []
    if any(isinstance(part, MapPart) and part.subject is architecture for part in embedded):
        return []
    key = (base, "architecture")
    if architecture.why_not_drawn(architecture.components):
        components = PageLink(key, plural(len(architecture.components), "component"))
        shown: Element = Prose(["The map of its ", components, " is too large to draw."])
    else:
        shown = Figure(component_map(architecture, architecture.components, title="Map of the system"))
    return [Section(headings.take("Map of the system", "The whole map"), "rb-map", [shown], key=key)]


def _group(
    site: Site, base: Base, group: Group, anchor: str, linked: set[Note], headings: _Headings
) -> Elements:
    """The cards of a list. Where the index has a heading of its name, only those that the index lacks."""
    notes = shown = site.notes_in(base, group)
    if group.title in headings:
        shown = [note for note in notes if note not in linked]
    if not shown:
        return []
    blocks: list[Element] = [Entries([note_card(site, base, note) for note in shown[:_MAX_CARDS]])]
    if len(shown) > _MAX_CARDS:
        blocks.append(Prose([PageLink((base, group), f"All {plural(len(notes), 'note')} in {group.title}")]))
    title = headings.take(group.title, f"{'More' if len(shown) < len(notes) else 'All'} in {group.title}")
    return [Section(title, anchor, blocks, key=(base, group))]
