"""A note as Markdown: its banners, its header, its text and what links to it."""

from collections.abc import Iterator, Sequence

from ..._model.base import Base
from ..._model.history import Change, Freshness
from ..._model.knowledge import Backlink
from ..._model.notes import Note
from ..._model.truncate import first_few
from ..._pages.outline import BACKLINKS_SHOWN
from ..report import plural
from .pen import Pen
from .text import BREAK, blocks, bullets, code, escape, heading, link, quotation, section, shortened


def note_document(pen: Pen, note: Note, title: str, text: str, *more_banners: str) -> str:
    base = pen.site.knowledge.base_of[note]
    freshness = base.freshness(note)
    notices = banners(
        _superseded(pen, note) if note.is_superseded else "",
        _stale(pen, base, note, freshness) if freshness and freshness.state == "stale" else "",
        *more_banners,
    )
    has_header = note.type != "index" or note.details
    header = facts(*_facts(pen, base, note)) if has_header else ""
    return blocks(heading(1, title), notices, header, "---" if header and text else "", text)


def banner(title: str, *parts: str) -> str:
    return quotation(blocks(f"**{title}**", *parts))


def banners(*each: str) -> str:
    return f"\n\n{BREAK}\n\n".join(filter(None, each))


def facts(*pairs: tuple[str, str]) -> str:
    return bullets(f"**{label}:** {value}" for label, value in pairs if value)


def linked_from(pen: Pen, note: Note) -> str:
    backlinks = pen.site.knowledge.backlinks(note)
    has_page = (note, "backlinks") in pen.site.outline.addresses
    shown = backlinks[:BACKLINKS_SHOWN] if has_page else backlinks
    rest = pen.link((note, "backlinks"), f"All {plural(len(backlinks), 'backlink')}") if has_page else ""
    return section("Linked from", backlink_list(pen, shown), rest)


def backlink_list(pen: Pen, backlinks: Sequence[Backlink]) -> str:
    def entry(backlink: Backlink) -> str:
        sentence = pen.plain(backlink.sentence, backlink.source) if pen.is_export else ""
        return described(pen.note(backlink.source), sentence)

    return bullets(map(entry, backlinks))


def note_list(pen: Pen, base: Base, notes: Sequence[Note]) -> str:
    return bullets(
        described(
            pen.note(each) + " (stale)" * (base.state(each) == "stale"), shortened(pen.summary(each), 150)
        )
        for each in notes
    )


def described(markdown: str, description: str) -> str:
    return f"{markdown}: {escape(description)}" if description else markdown


def _facts(pen: Pen, base: Base, note: Note) -> Iterator[tuple[str, str]]:
    if not pen.is_export:
        yield "Id", code(base.qualified(note.id))
    yield "Type", escape(f"{note.type.capitalize()} {note.number}")
    yield "Status", escape(note.effective_status)
    yield "Owner", escape(note.owner)
    yield "Component", pen.component(base, note.component)
    yield "Reviewed", str(note.reviewed or "")
    if edited := base.history.last_edits.get(note.path):
        yield "Last edited", link(str(edited.day), pen.site.forges[base].commit(edited.sha) * pen.is_export)
    yield "Freshness", base.state(note) or ""
    yield from ((escape(label), escape(value)) for label, value in note.details)
    yield "Describes", pen.patterns(base, note.describes) if note.describes else ""
    yield (
        "Replaces",
        ", ".join(pen.link(each, each.title) for each in pen.site.knowledge.predecessors.get(note, ())),
    )
    yield "Source", pen.file(base, note.path) if pen.is_export else code(note.path)


def _superseded(pen: Pen, note: Note) -> str:
    knowledge = pen.site.knowledge
    successor, last = knowledge.successors.get(note), knowledge.chain_ends.get(note)
    if not successor:
        missing = f"Its successor, {code(note.superseded_by)}, does not exist."
        return banner(
            "Superseded",
            missing if note.superseded_by else "It is no longer in force, and names no successor.",
        )
    kind = "decision" if note.type == "decision" else "note"
    text = f"This {kind} was replaced by {pen.link(successor, successor.title)}."
    if not last:
        text += " Its successors lead round in a loop, so none of them is in force."
    elif last.is_in_force:
        text += (
            f" In force today: {pen.link(last, last.title)}."
            if last is not successor
            else " That one is in force."
        )
    else:
        which = "That one" if last is successor else f"The latest in the chain, {pen.link(last, last.title)},"
        text += f" {which} is {escape(last.effective_status)}, so none is in force."
    return banner("Superseded", text)


def _stale(pen: Pen, base: Base, note: Note, freshness: Freshness) -> str:
    def entry(change: Change) -> str:
        commit, paths = change.commit, first_few(change.paths, 3, lambda path: pen.file(base, path))
        sha = link(code(commit.sha[:7]), pen.site.forges[base].commit(commit.sha))
        return f"{sha} {escape(shortened(commit.subject, 100))} ({commit.day}): {paths}"

    entries = [entry(change) for change in freshness.changes[:5]]
    if entries and (earlier := freshness.change_count - len(entries)):
        entries.append(f"and {plural(earlier, 'earlier commit')}")
    since = "edited or reviewed" if note.reviewed else "edited"
    commits = plural(freshness.change_count, "commit")
    text = f"The code that it describes changed in {commits} since it was last {since}."
    return banner("This note may be out of date", text, bullets(entries))
