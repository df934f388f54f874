"""What an embed puts on a page: code, a diagram or a section of a note, with its caption."""

from ..._model.architecture import Flow, View
from ..._model.embeds import MapPart, NoteSection
from ..._model.excerpts import Excerpt
from ..._model.knowledge import Source
from ..._model.nodes import Code, CodeBlock, Link
from ..._model.resolver import FileTarget
from ..diagrams import component_map, sequence
from ..elements import Detail, Embedded, Figure, ForgeLink, NoteLink, PageLink, Text
from ..site import Site
from .pieces import stale_mark, status_mark


def embedded(site: Site, source: Source, link: Link) -> Embedded | None:
    """None for an embed that shows nothing, and so stays a link."""
    content, target = site.embeds.of(source, link), site.knowledge.targets(source).get(link)
    match content, target:
        case Excerpt() as excerpt, FileTarget(base=base, path=path):
            url = site.forges[base].file(path, excerpt.fragment if link.fragment else "")
            lines = f", {_line_numbers(excerpt)}"
            place = Detail([ForgeLink(url, Code(base.reported_path(path))), lines if link.fragment else ""])
            return Embedded([link.label, place], CodeBlock(excerpt.language, excerpt.code))
        case NoteSection(note=note) as section, _:
            marks = [*status_mark(note), *stale_mark(site.knowledge.base_of[note], note)]
            heading = section.heading if section.heading is not note.body.title else None
            return Embedded(_caption(link, [NoteLink(note, heading=heading), *marks]), section)
        case MapPart() as part, _:
            return _diagram(link, part)
    return None


def _line_numbers(excerpt: Excerpt) -> str:
    parts = (f"{part[0]}–{part[-1]}" if len(part) > 1 else str(part[0]) for part in excerpt.ranges)
    return f"{'lines' if excerpt.line_count > 1 else 'line'} {', '.join(parts)}"


def _caption(link: Link, origin: Text) -> Text:
    return [link.label, Detail(origin)] if link.label else origin


def _diagram(link: Link, part: MapPart) -> Embedded | None:
    architecture, subject = part.base.architecture, part.subject
    if not architecture or (not isinstance(subject, Flow) and architecture.why_not_drawn(subject.components)):
        return None
    if isinstance(subject, Flow):
        kind, diagram = "flow", sequence(subject, architecture)
    else:
        kind, title = (
            ("view", f"Map of {subject.name}") if isinstance(subject, View) else ("map", "Map of the system")
        )
        diagram = component_map(architecture, subject.components, title=title)
    return Embedded(_caption(link, [PageLink(subject, f"Open the {kind}")]), Figure(diagram))
