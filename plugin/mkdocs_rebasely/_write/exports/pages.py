"""Every page of the site as Markdown, for another host to render."""

from collections.abc import Iterable, Iterator, Sequence

from ..._model.architecture import Architecture, Component, Flow, View
from ..._model.base import Base
from ..._model.findings import Finding, Severity
from ..._model.notes import Group, Note
from ..._model.truncate import first_few
from ..._pages.outline import NavSection, PageEntry
from ..._pages.site import Site
from ..changes.narration import NO_CHANGE, Narrator
from ..report import plural
from . import map_pages, notes
from .notes import banner, banners, described, note_list
from .pen import Pen
from .source import title_and_text
from .text import blocks, bullets, code, escape, fence, heading, link, section, shortened, table, with_code

_LISTED = 36
_PROBLEMS_SHOWN = 20
_SEVERITIES = {Severity.ERROR: "Errors", Severity.WARNING: "Warnings", Severity.INFO: "Notices"}


def page_text(site: Site, page: PageEntry) -> str:
    pen, base, subject = Pen(site, page.address), page.base, page.subject
    if isinstance(subject, Note) and page.kind != "backlinks":
        opening = notes.note_document(pen, subject, *title_and_text(pen, subject), _problems(pen, page))
    else:
        opening = blocks(heading(1, escape(page.title)), banners(_outdated(pen, page), _problems(pen, page)))
    return blocks(opening, _content(pen, page, base) if base else _bases(pen)) + "\n"


def home_text(site: Site, name: str, description: str) -> str:
    """For a site with no home page of its own."""
    pen = Pen(site, "index.md")
    sections = (section(escape(each.title), _contents(pen, each.items)) for each in site.outline.sections)
    return blocks(heading(1, escape(name)), escape(description), *sections) + "\n"


def _contents(pen: Pen, items: Iterable[PageEntry | NavSection]) -> str:
    def entries(item: PageEntry | NavSection) -> Iterator[str]:
        if isinstance(item, PageEntry):
            yield link(escape(item.label or item.title), pen.to_page(item.address))
        elif item.is_list:
            yield link(escape(item.title), pen.to_page(next(item.pages()).address))
        else:
            yield from (entry for each in item.items for entry in entries(each))

    return bullets(entry for item in items for entry in entries(item))


def _content(pen: Pen, page: PageEntry, base: Base) -> str:
    match page.kind, page.subject:
        case "note", Note() as note:
            return notes.linked_from(pen, note)
        case "backlinks", Note() as note:
            backlinks = pen.site.knowledge.backlinks(note)
            opening = f"{plural(len(backlinks), 'page')} link to {pen.note(note)}."
            return blocks(opening, notes.backlink_list(pen, backlinks))
        case "group", Group() as group:
            return (_decision_log if group.is_decision_log else _group)(
                pen, base, pen.site.notes_in(base, group)
            )
        case "notebook", _:
            return _notebook(pen, base)
        case "note-map", _:
            return _note_map(pen, base)
        case "health", _:
            return _health(pen, base)
        case "changes", _:
            return _changes(base)
        case "workflows", _:
            return map_pages.workflows(pen, base)
    return _map_content(pen, page, base, base.architecture) if base.architecture else ""


def _map_content(pen: Pen, page: PageEntry, base: Base, architecture: Architecture) -> str:
    match page.kind, page.subject:
        case "architecture", _:
            return map_pages.system(pen, base, architecture)
        case "components", _:
            return map_pages.component_table(pen, base, architecture.components.values())
        case "views", _:
            return map_pages.listed(pen, architecture.views)
        case "flows", _:
            return map_pages.listed(pen, architecture.flows)
        case _, Component() as component:
            return map_pages.component(pen, base, architecture, component)
        case _, View() as view:
            return map_pages.view(pen, base, architecture, view)
        case _, Flow() as flow:
            return map_pages.flow(pen, base, architecture, flow)
    return ""


def _bases(pen: Pen) -> str:
    def entry(base: Base) -> str:
        front = link(escape(base.name), pen.to_page(pen.site.outline.front_page(base).address))
        summary = pen.summary(base.index) if base.index else ""
        return described(f"{front} ({plural(len(base.notes), 'note')})", summary)

    return bullets(map(entry, pen.site.knowledge.bases))


def _notebook(pen: Pen, base: Base) -> str:
    parts = []
    for group in base.notebook.groups if base.notebook else ():
        members = pen.site.notes_in(base, group)
        label = "The decision log" if group.is_decision_log else f"All {plural(len(members), 'note')}"
        whole = pen.link((base, group), label)
        parts.append(section(escape(group.title), note_list(pen, base, members[:_LISTED]), whole))
    # A forge has no navigation to offer these.
    others = {
        "architecture": "Architecture",
        "workflows": "Workflows",
        "changes": "Changes",
        "health": "Health",
    }
    known = (name for name in others if (base, name) in pen.site.outline.addresses)
    return blocks(*parts, section("More", bullets(pen.link((base, name), others[name]) for name in known)))


def _group(pen: Pen, base: Base, members: Sequence[Note]) -> str:
    rows = (
        (
            described(pen.note(note), shortened(pen.summary(note), 150)),
            escape(note.owner),
            pen.component(base, note.component),
            base.state(note) or "",
        )
        for note in members
    )
    return table(("Note", "Owner", "Component", "Freshness"), rows)


def _decision_log(pen: Pen, base: Base, members: Sequence[Note]) -> str:
    successors = pen.site.knowledge.successors
    rows = (
        (
            escape(note.number),
            pen.link(note, note.title),
            escape(note.effective_status),
            escape(note.owner),
            pen.note(successors[note]) if note in successors else escape(note.superseded_by),
        )
        for note in members
    )
    return table(("No.", "Decision", "Status", "Owner", "Superseded by"), rows)


def _note_map(pen: Pen, base: Base) -> str:
    def targets(note: Note) -> str:
        return ", ".join(
            map(pen.note, dict.fromkeys(each for _, each in pen.site.knowledge.linked_notes(note)))
        )

    return table(("Note", "Links to"), ((pen.note(note), targets(note)) for note in base.notes))


def _changes(base: Base) -> str:
    assert base.changes
    narrator = Narrator(base, base.changes, code, escape)
    parts = [f"{narrator.heading()}.", NO_CHANGE if base.changes.is_empty else ""]
    for each in narrator.sections():
        source = each.draw().source if each.draw else ""
        entries = (f"**{mark}** {text}" if mark else text for mark, text in each.entries)
        parts.append(section(each.title, fence("mermaid", source) if source else "", bullets(entries)))
    return blocks(*parts)


def _health(pen: Pen, base: Base) -> str:
    findings = pen.site.findings_in(base)
    by_severity = (
        section(title, _findings(each for each in findings if each.severity is severity), level=3)
        for severity, title in _SEVERITIES.items()
    )
    coverage = [
        (
            pen.link(component, component.name),
            f"{len(files) - len(undescribed)} of {plural(len(files), 'file')}",
            ", ".join(pen.file(base, path) for path in undescribed),
        )
        for component, files, undescribed in pen.site.coverage(base)
    ]
    columns = ("Component", "Described", "Not described")
    return blocks(
        "What needs attention, as of this export.",
        section("Stale notes", _stale_notes(pen, base) if base.notebook else ""),
        section("Findings", blocks(*by_severity) or "The checks found nothing."),
        section("Code that no concept describes", table(columns, coverage) if coverage else ""),
    )


def _stale_notes(pen: Pen, base: Base) -> str:
    rows = [
        (escape(note.owner), pen.note(note), plural(base.history.freshness[note.path].change_count, "commit"))
        for note in sorted(pen.site.stale_notes(base), key=lambda each: each.owner.casefold())
    ]
    unknown = sum(each.state == "unknown" for each in base.history.freshness.values())
    doubt = f"The freshness of {plural(unknown, 'note')} is unknown, because the history is not all there."
    stale = table(("Owner", "Note", "Behind by"), rows) if rows else ""
    return blocks(doubt if unknown else "", stale) or "No note is stale."


def _findings(findings: Iterable[Finding]) -> str:
    return bullets(
        f"**{each.rule}** {code(f'{each.path}:{each.line}')}: {with_code(f'{each.message}. {each.hint}')}"
        for each in findings
    )


def _problems(pen: Pen, page: PageEntry) -> str:
    if not (problems := pen.site.problems_on(page)):
        return ""
    health = pen.link((page.base, "health"), "The health page lists them all.")
    rest = health if len(problems) > _PROBLEMS_SHOWN else ""
    return banner(f"{plural(len(problems), 'problem')} to fix", _findings(problems[:_PROBLEMS_SHOWN]), rest)


def _outdated(pen: Pen, page: PageEntry) -> str:
    is_map = page.kind.removesuffix("s") in ("architecture", "component", "view", "flow")
    lost = pen.site.components_with_lost_paths(page.base) if page.base and is_map else ()
    names = first_few(lost, 10, lambda each: pen.link(each, each.name))
    text = f"Paths owned by {names} are gone from the repository."
    return banner("The map may be out of date", text) if lost else ""
