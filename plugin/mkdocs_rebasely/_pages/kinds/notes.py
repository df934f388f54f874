"""A note's page, with its banners and facts, and the page of its backlinks."""

from collections.abc import Iterator

from ..._model.base import Base
from ..._model.knowledge import Knowledge
from ..._model.nodes import Inline, Link
from ..._model.notes import Note
from ..._model.resolver import FileTarget, wiki_text
from ..._model.truncate import plural
from ..elements import (
    Backlinks,
    Banner,
    Day,
    Fact,
    ForgeLink,
    Marks,
    Missing,
    NoteLink,
    NoteText,
    Page,
    PageLink,
    Piece,
    Prose,
    Sidebar,
    TypeDot,
)
from ..outline import BACKLINKS_SHOWN
from ..site import Site
from .pieces import (
    badge,
    component_link,
    first_pieces,
    joined,
    last_review,
    minor_changes,
    pattern_links,
    source_fact,
    text,
)
from .stale import stale_banner

_MAX_REPLACED = 8
# Each preview adds a summary to the page.
_MAX_REPLACED_PREVIEWS = 3


def note_page(site: Site, base: Base, note: Note) -> Page:
    if note not in site.note_pages:
        site.note_pages[note] = _note_page(site, base, note)
    return site.note_pages[note]


def _note_page(site: Site, base: Base, note: Note) -> Page:
    original = site.knowledge.original(note)
    banners = [_superseded_banner(site.knowledge, original)] if original.is_superseded else []
    marks: Marks = {}
    if (freshness := base.freshness(note)) and freshness.state == "stale":
        banner, marks = stale_banner(site, base, note, freshness)
        banners.append(banner)
    backlinks = site.knowledge.backlinks(note)
    has_page = (note, "backlinks") in site.outline.addresses
    sidebar = Sidebar(
        Backlinks(note, backlinks[:BACKLINKS_SHOWN] if has_page else backlinks),
        PageLink((note, "backlinks"), f"All {plural(len(backlinks), 'backlink')}") if has_page else None,
        (base, "note-map"),
    )
    facts = list(note_facts(site, base, note)) if note.type != "index" or note.details or note.tags else []
    return Page([NoteText(note)], banners, note, facts, sidebar, marks=marks)


def backlinks_page(site: Site, base: Base, note: Note) -> Page:
    backlinks = site.knowledge.backlinks(note)
    opening = Prose([f"{plural(len(backlinks), 'page')} link to ", NoteLink(note), "."])
    return Page([opening, Backlinks(note, backlinks)])


def note_facts(site: Site, base: Base, note: Note) -> Iterator[Fact]:
    yield Fact(
        "Type", [TypeDot(site.graph.hues[note.type]), f"{note.type.capitalize()} {note.number}".strip()]
    )
    yield Fact("Status", badge(note.effective_status))
    if (original := site.knowledge.original(note)) is not note:
        yield Fact("Translation of", [NoteLink(original)])
    translations = site.knowledge.translations.get(note, ())
    yield Fact(
        "Translations", list(joined((PageLink(other, other.language) for other in translations), ", "))
    )
    yield Fact("Owner", text(note.owner))
    yield Fact("Component", component_link(base, note.component))
    yield Fact("Reviewed", last_review(base, note))
    if edited := base.history.last_edits.get(note.path):
        yield Fact("Last edited", [ForgeLink(site.forges[base].commit(edited.sha), Day(edited.day))])
    yield Fact("Freshness", badge(base.state(note)))
    yield Fact("Tags", text(", ".join(note.tags)))
    yield from (Fact(label, [value]) for label, value in note.details)
    yield from (
        Fact(label, [_property(site, note, e) for e in value]) for label, value in note.body.properties
    )
    yield source_fact(site, base, note.path)
    yield Fact("Minor changes", minor_changes(site, base, note), is_wide=True)
    yield Fact("Describes", pattern_links(site, base, note.describes), is_wide=True)
    replaced = enumerate(site.knowledge.predecessors.get(note, ()))
    links = [NoteLink(predecessor, has_preview=n < _MAX_REPLACED_PREVIEWS) for n, predecessor in replaced]
    yield Fact("Replaces", first_pieces(links, _MAX_REPLACED, ", "), is_wide=True, anchor="rb-replaces")


def _property(site: Site, note: Note, part: Inline) -> Piece:
    if not isinstance(part, Link):
        return part
    if part.url:
        return ForgeLink(part.url, part.label)
    target = site.knowledge.targets(note).get(part)
    text = wiki_text(part, target)
    if isinstance(target, FileTarget):
        return ForgeLink(site.forges[target.base].file(target.path), text)
    if target:
        return PageLink(target, text) if part.label else NoteLink(target)
    return Missing(text)


def _superseded_banner(knowledge: Knowledge, note: Note) -> Banner:
    successor, last = knowledge.successors.get(note), knowledge.chain_ends.get(note)
    said: list[Piece] = ["It is no longer in force, and names no successor on this site."]
    if successor:
        kind = "decision" if note.type == "decision" else "note"
        said = [
            f"This {kind} was replaced by ",
            *joined(map(NoteLink, knowledge.all_successors(note)), " and "),
            ".",
        ]
    elif note.superseded_by:
        said = ["Its successor, ", Missing(note.superseded_by), ", does not exist."]
    if successor and not last:
        said.append(" Its successors lead round in a loop, so none of them is in force.")
    elif last and not last.is_in_force:
        said += [" That one"] if last is successor else [" The latest in the chain, ", NoteLink(last), ","]
        said.append(f" is {last.effective_status}, so none is in force.")
    elif last and last is not successor:
        said += " In force today: ", NoteLink(last), "."
    return Banner("superseded", "Superseded", [Prose(said)])
