"""llms.txt and llms-full.txt, by the convention of llmstxt.org."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..._model.notes import Note
from . import map_pages
from .notes import described
from .pen import Pen
from .text import blocks, encoded, escape, heading, link, quotation, shortened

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


@dataclass(frozen=True, slots=True)
class _Entry:
    title: str
    href: str
    mark: str = ""
    summary: str = ""

    def line(self, *, with_summary: bool) -> str:
        words = " ".join(filter(None, (self.mark, shortened(self.summary, 120) if with_summary else "")))
        return f"- {described(link(escape(shortened(self.title, 120)), self.href), words)}"


def index_text(pen: Pen, name: str, description: str, *, full: str, model: str) -> str:
    """`full` and `model` are the addresses of the files that hold the rest."""
    opening = blocks(_opening(pen, name, description), _ADVICE)
    count = len(pen.site.knowledge.base_of)
    closing = [
        _Entry("The model as JSON", pen.to_file(model), "Notes, links, components and findings."),
        _Entry(
            "Everything in one file", pen.to_file(full), f"The full text of every note ({count:,} in all)."
        ),
    ]
    ending = [each.line(with_summary=False) for each in closing]
    frame = blocks(opening, *(f"## {title}\n\n" for title in _SECTIONS), *ending)
    room = (
        _MAX_LINES - opening.count("\n") - 1 - 3 * len(_SECTIONS) - len(ending),
        _MAX_BYTES - _size(frame),
    )
    entries = _entries(pen)
    lines = _fitted(entries, *room, with_summary=True)
    if sum(map(len, lines.values())) < min(sum(map(len, entries.values())), room[0]):
        lines = _fitted(entries, *room, with_summary=False)
    lines[_OPTIONAL] += ending
    return (
        blocks(opening, *(f"## {title}\n\n" + "\n".join(each) for title, each in lines.items() if each))
        + "\n"
    )


def full_text(pen: Pen, name: str, description: str, documents: Mapping[Note, str]) -> str:
    current = (text for note, text in documents.items() if note.is_in_force)
    others = (text for note, text in documents.items() if not note.is_in_force)
    return blocks(_opening(pen, name, description), *current, *_maps(pen), *others) + "\n"


def _opening(pen: Pen, name: str, description: str) -> str:
    base = pen.site.knowledge.bases[0]
    own = pen.summary(base.index) if base.index and not base.name else ""
    summary = description.strip() or own or "Notes, decisions and a map of the system."
    return blocks(heading(1, escape(shortened(name, 200))), quotation(escape(shortened(summary, 500))))


def _maps(pen: Pen) -> Iterator[str]:
    for base in pen.site.knowledge.bases:
        of_base = f" of {escape(base.name)}" if base.name else ""
        if architecture := base.architecture:
            yield blocks(f"# Architecture{of_base}", map_pages.system(pen, base, architecture))
            for view in architecture.views:
                names = ", ".join(pen.component(base, name) for name in view.components)
                yield blocks(heading(1, f"View: {escape(view.name)}"), escape(view.description), names)
            for flow in architecture.flows:
                yield blocks(
                    heading(1, f"Flow: {escape(flow.title)}"), map_pages.flow(pen, base, architecture, flow)
                )
        if base.workflows:
            yield blocks(f"# Workflows{of_base}", map_pages.workflows(pen, base))


def _entries(pen: Pen) -> dict[str, list[_Entry]]:
    """In each section, the notes that most others link to come first."""
    knowledge = pen.site.knowledge
    entries: dict[str, list[_Entry]] = {title: [] for title in _SECTIONS}
    for note in sorted(knowledge.base_of, key=lambda each: -len(knowledge.backlinks(each))):
        base = knowledge.base_of[note]
        listed = entries[_IN_FORCE.get(note.type, _OTHER) if note.is_in_force else _OPTIONAL]
        if len(listed) < _MAX_LINES:
            title = f"{base.name}: {note.title}" if base.name else note.title
            listed.append(_Entry(title, pen.href(note), _mark(pen, note), pen.summary(note)))
    for base in knowledge.bases:
        if architecture := base.architecture:
            prefix = f"{base.name}: " if base.name else ""
            summary = "The components, the code that each owns, and their connections."
            entries[_ARCHITECTURE] += [
                _Entry(f"{prefix}System map", pen.href((base, "architecture")), summary=summary),
                *(
                    _Entry(prefix + each.title, pen.href(each), summary=each.description)
                    for each in architecture.flows
                ),
            ]
    return entries


def _mark(pen: Pen, note: Note) -> str:
    knowledge = pen.site.knowledge
    if successor := knowledge.successors.get(note):
        return f"Superseded by {shortened(successor.title, 120)}."
    if not note.is_in_force:
        return f"{note.effective_status.capitalize()}, not in force."
    return "Stale." if knowledge.base_of[note].state(note) == "stale" else ""


def _fitted(
    entries: Mapping[str, Sequence[_Entry]], most_lines: int, most_bytes: int, *, with_summary: bool
) -> dict[str, list[str]]:
    """The sections take turns, so that a long one crowds out no other. What is not in force comes last."""
    rounds = zip_longest(*([(title, each) for each in entries[title]] for title in _SECTIONS[:-1]))
    queue = [
        *(turn for turns in rounds for turn in turns if turn),
        *((_OPTIONAL, each) for each in entries[_OPTIONAL]),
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
