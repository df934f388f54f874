"""Says what each embed shows, or why it shows nothing."""

from functools import cached_property

from msgspec import Struct

from .architecture import Architecture, Flow, View
from .base import Base
from .excerpts import MAX_EMBEDDED_LINES, Excerpt, Refusal, too_long
from .findings import Severity
from .knowledge import Knowledge, Source
from .nodes import Blocks, Footnote, Footnotes, Heading, Link, Paragraph, leaves
from .notes import Note
from .resolver import FileTarget, Target

MAX_DEPTH = 3


class NoteSection(Struct, frozen=True):
    note: Note
    heading: Heading | None
    """None for the whole note, and for one named block."""
    blocks: Blocks


class MapPart(Struct, frozen=True):
    base: Base
    subject: Architecture | View | Flow


Shown = Excerpt | NoteSection | MapPart


class Embeds:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._sizes: dict[tuple[Link, int], int | None] = {}

    def of(self, source: Source, link: Link) -> Shown | Refusal | None:
        """What an embed shows. None if its target is missing, which the check of its link reports."""
        content = self._content(source, link)
        if not isinstance(content, NoteSection):
            return content
        # Notes written for other tools use `![[name]]` freely, and must keep building.
        level = Severity.INFO if link.kind == "wiki" or link.is_vault_embed else Severity.WARNING
        size = self._size(source, link, MAX_DEPTH)
        if size is None:
            message = (
                f"the embed of `{link.written_target}` goes round in a loop, or nests deeper than {MAX_DEPTH}"
            )
            return Refusal("limit", message, "Make one of the embeds a plain link.", level)
        if size > MAX_EMBEDDED_LINES:
            return too_long(link, size, "Embed a shorter section, or link to it.", level)
        return content

    def map_part(self, target: Target) -> MapPart | None:
        """The map, view or flow that a file holds."""
        return self._map_parts.get(target.file) if isinstance(target, FileTarget) else None

    def sources_showing(self, subject: View | Flow) -> list[Source]:
        return list(dict.fromkeys(source for source, part in self._shown_parts if part.subject is subject))

    @cached_property
    def _shown_parts(self) -> list[tuple[Source, MapPart]]:
        sources: list[Source] = [*self._knowledge.base_of, *self._knowledge.site_pages]
        found = ((source, self._content(source, link)) for source in sources for link in source.body.embeds)
        return [(source, content) for source, content in found if isinstance(content, MapPart)]

    @cached_property
    def _map_parts(self) -> dict[str, MapPart]:
        parts: dict[str, MapPart] = {}
        for base in self._knowledge.bases:
            if whole := base.architecture:
                subjects: list[Architecture | View | Flow] = [whole, *whole.views, *whole.flows]
                parts |= {
                    FileTarget(base, subject.path, False).file: MapPart(base, subject) for subject in subjects
                }
        return parts

    def _content(self, source: Source, link: Link) -> Shown | Refusal | None:
        if not (target := self._knowledge.targets(source).get(link)):
            return None
        if isinstance(target, Note):
            if blocks := target.body.places.get(link.fragment):
                return NoteSection(target, None, blocks)
            heading = target.body.heading(link.fragment)
            is_there = (heading or not link.fragment) and target.body.source
            return NoteSection(target, heading, target.body.section(heading)) if is_there else None
        return (not link.lines and self.map_part(target)) or self._knowledge.excerpts.get(link)

    def _size(self, source: Source, link: Link, depth: int) -> int | None:
        """How many lines an embed shows with all that it embeds in turn, or None if that nests too deep."""
        content = self._content(source, link)
        if not isinstance(content, NoteSection):
            return content.line_count if isinstance(content, Excerpt) else 1
        if not depth:
            return None
        if (link, depth) not in self._sizes:
            spans = [block.span for block in content.blocks if not isinstance(block, Footnote | Footnotes)]
            inner = (leaf.embed for leaf in leaves(content.blocks) if isinstance(leaf, Paragraph))
            sizes = [self._size(content.note, embed, depth - 1) for embed in inner if embed]
            own = spans[-1].end_line - spans[0].line + 1 if spans else 1
            self._sizes[link, depth] = None if None in sizes else own + sum(filter(None, sizes))
        return self._sizes[link, depth]
