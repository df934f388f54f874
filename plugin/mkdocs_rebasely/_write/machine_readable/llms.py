"""llms.txt and llms-full.txt, by the convention of llmstxt.org."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ..._model.nodes import Code
from ..._model.notes import Note
from ..._model.truncate import shortened
from ..._pages.elements import Fact, Page
from ..._pages.kinds import make_page
from ..._pages.kinds.notes import note_page
from ..._pages.site import Site
from ..links import PageLinks
from ..markdown.pages import PageWriter
from ..markdown.syntax import blocks, encoded, escape, heading, link, quotation

# Some agents load no more of a file than this.
_MAX_LINES = 200
_MAX_BYTES = 24_000
_IN_FORCE = {
    "index": "Start here",
    "decision": "Decisions in force",
    "concept": "Concepts",
    "guide": "Guides",
}
_OTHER, _ARCHITECTURE, _OPTIONAL = "Other notes", "Architecture", "Optional"
_SECTIONS = (*_IN_FORCE.values(), _OTHER, _ARCHITECTURE, _OPTIONAL)
_ADVICE = (
    "Each note is a Markdown file that states its status and freshness. Follow the decisions in force, "
    "and check a stale note against the code before you rely on it."
)


class _Entry(Struct, frozen=True):
    title: str
    href: str
    mark: str = ""
    summary: str = ""

    def line(self, *, with_summary: bool) -> str:
        words = " ".join(filter(None, (self.mark, shortened(self.summary, 120) if with_summary else "")))
        entry = f"- {link(escape(shortened(self.title, 120)), self.href)}"
        return f"{entry}: {escape(words)}" if words else entry


def index_text(links: PageLinks, name: str, description: str, *, full: str, model: str) -> str:
    """The text of llms.txt. `full` and `model` are the addresses of the files that hold the rest."""
    opening = blocks(_opening(links, name, description), _ADVICE)
    count = len(links.site.knowledge.base_of)
    closing = [
        _Entry("The model as JSON", links.to(model), "Notes, links, components and findings."),
        _Entry("Everything in one file", links.to(full), f"The full text of every note ({count:,} in all)."),
    ]
    ending = [entry.line(with_summary=False) for entry in closing]
    frame = blocks(opening, *(f"## {title}\n\n" for title in _SECTIONS), *ending)
    room = (
        _MAX_LINES - opening.count("\n") - 1 - 3 * len(_SECTIONS) - len(ending),
        _MAX_BYTES - _size(frame),
    )
    entries = _entries(links)
    lines = _fitted(entries, *room, with_summary=True)
    if sum(map(len, lines.values())) < min(sum(map(len, entries.values())), room[0]):
        lines = _fitted(entries, *room, with_summary=False)
    lines[_OPTIONAL] += ending
    sections = (f"## {title}\n\n" + "\n".join(listed) for title, listed in lines.items() if listed)
    return blocks(opening, *sections) + "\n"


def full_text(links: PageLinks, name: str, description: str) -> str:
    """The text of llms-full.txt: the notes in force, the maps, and then the other notes."""
    site, writer = links.site, PageWriter(links)

    def notes(*, in_force: bool) -> Iterator[str]:
        chosen = (note for note in site.knowledge.base_of if note.is_in_force == in_force)
        return (writer.page(replace(note_page_for_programs(site, note), sidebar=None)) for note in chosen)

    maps = map(writer.page, _map_pages(site))
    return (
        blocks(_opening(links, name, description), *notes(in_force=True), *maps, *notes(in_force=False))
        + "\n"
    )


def note_page_for_programs(site: Site, note: Note) -> Page:
    """A note's page, with the id that other notes and the MCP tools know it by."""
    base = site.knowledge.base_of[note]
    page = note_page(site, base, note)
    facts = [Fact("Id", [Code(base.qualified(note.id))]), *page.facts] if page.facts else []
    return replace(page, title=note.title, facts=facts)


def _opening(links: PageLinks, name: str, description: str) -> str:
    base = links.site.knowledge.bases[0]
    own = links.site.knowledge.summary(base.index) if base.index and not base.name else ""
    summary = description.strip() or own or "Notes, decisions and a map of the system."
    return blocks(heading(1, escape(shortened(name, 200))), quotation(escape(shortened(summary, 500))))


def _map_pages(site: Site) -> Iterator[Page]:
    """The maps, views, flows and workflows, each under a title that says what it is."""
    for entry in site.outline.pages:
        if entry.kind in ("view", "flow"):
            title = f"{entry.kind.capitalize()}: {entry.title}"
        elif entry.kind in ("architecture", "workflows"):
            title = f"{entry.title} of {entry.base.name}" if entry.base and entry.base.name else entry.title
        else:
            continue
        yield replace(make_page(site, entry), title=title, problems=None)


def _entries(links: PageLinks) -> dict[str, list[_Entry]]:
    """The entries of each section. The notes that most others link to come first."""
    knowledge = links.site.knowledge
    entries: dict[str, list[_Entry]] = {title: [] for title in _SECTIONS}
    for note in sorted(knowledge.base_of, key=lambda note: -len(knowledge.backlinks(note))):
        base = knowledge.base_of[note]
        listed = entries[_IN_FORCE.get(note.type, _OTHER) if note.is_in_force else _OPTIONAL]
        if len(listed) < _MAX_LINES:
            title = f"{base.name}: {note.title}" if base.name else note.title
            listed.append(_Entry(title, links.href(note), _mark(links, note), knowledge.summary(note)))
    for base in knowledge.bases:
        if architecture := base.architecture:
            prefix = f"{base.name}: " if base.name else ""
            summary = "The components, the code that each owns, and their connections."
            entries[_ARCHITECTURE] += [
                _Entry(f"{prefix}System map", links.href((base, "architecture")), summary=summary),
                *(
                    _Entry(prefix + flow.title, links.href(flow), summary=flow.description)
                    for flow in architecture.flows
                ),
            ]
    return entries


def _mark(links: PageLinks, note: Note) -> str:
    """A warning that a note is superseded, not in force or stale. Empty for any other note."""
    knowledge = links.site.knowledge
    if successor := knowledge.successors.get(note):
        return f"Superseded by {shortened(successor.title, 120)}."
    if not note.is_in_force:
        return f"{note.effective_status.capitalize()}, not in force."
    return "Stale." if knowledge.base_of[note].state(note) == "stale" else ""


def _fitted(
    entries: Mapping[str, Sequence[_Entry]], most_lines: int, most_bytes: int, *, with_summary: bool
) -> dict[str, list[str]]:
    """The lines that fit. The sections take turns, so that a long one crowds out no other."""
    rounds = zip_longest(*([(title, entry) for entry in entries[title]] for title in _SECTIONS[:-1]))
    queue = [
        *(turn for turns in rounds for turn in turns if turn),
        *((_OPTIONAL, entry) for entry in entries[_OPTIONAL]),
    ]
    lines: dict[str, list[str]] = {title: [] for title in _SECTIONS}
    for title, entry in queue[:most_lines]:
        line = entry.line(with_summary=with_summary)
        if (most_bytes := most_bytes - _size(line)) < 0:
            break
        lines[title].append(line)
    return lines


def _size(line: str) -> int:
    return len(encoded(line)) + 1
