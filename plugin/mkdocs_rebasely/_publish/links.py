"""Turns each link to a private note into text, so that no output has to know of such links."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePosixPath

from msgspec.structs import replace

from .._model.body import Body
from .._model.excerpts import Excerpt, Refusal
from .._model.knowledge import Knowledge, Source
from .._model.nodes import Link
from .._model.notes import Note, SitePage
from .._model.resolver import FileTarget, Target
from .._model.span import Span
from .._model.status import SUPERSEDED
from .._read.markdown import parse_markdown
from .._read.markdown.positions import Positions
from .._repo.cache import BuildCache
from .addresses import PrivateAddresses

STAND_IN = "a private note"
_NUMBER = re.compile(r"^(?:adr)?\W*\d+")
_MARKUP = re.compile(r"[\\`*_\[\]<>|#$~=%!&^]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


class PrivateLinks:
    """The links that lead from what is public to what is not."""

    def __init__(self, knowledge: Knowledge, cache: BuildCache, addresses: PrivateAddresses) -> None:
        self._knowledge, self._cache, self._addresses = knowledge, cache, addresses

    def texts(self, source: Source) -> dict[Link, str]:
        """The text that stands for each such link of a note or page."""
        if isinstance(source, Note):
            targets = self._knowledge.targets(source)
        else:
            find = self._knowledge.resolver.site_page_target
            targets = {link: find(link, source) for link in source.body.links if link.target}
        return {
            link: self._text(source, link, target)
            for link, target in targets.items()
            if self._is_private(target) or (not target and self._names_private_page(link, source))
        }

    def removed_from(self, note: Note) -> Note:
        """A public note as readers get it."""
        texts = self.texts(note)
        return self._without_successors(self._without_links(note, texts) if texts else note, original=note)

    def excerpts(
        self, notes: Mapping[Note, Note], pages: Iterable[SitePage]
    ) -> dict[Link, Excerpt | Refusal]:
        """The excerpts of the public pages, and of the public copy of each note, which has new links."""
        found, kept = self._knowledge.excerpts, dict[Link, Excerpt | Refusal]()
        copies: list[tuple[Source, Source]] = [*notes.items(), *((page, page) for page in pages)]
        for old, new in copies:
            private = self.texts(old)
            links = (link for link in old.body.links if link in found and link not in private)
            by_place = {_place(link, old.body): found[link] for link in links}
            kept |= {
                link: by_place[key] for link in new.body.links if (key := _place(link, new.body)) in by_place
            }
        return kept

    def _is_private(self, target: Target) -> bool:
        if isinstance(target, FileTarget):
            return target.file in self._knowledge.private_files
        return target is not None and target.is_private

    def _names_private_page(self, link: Link, source: Source) -> bool:
        """Whether a link that has no one target can only mean something private."""
        if link.kind == "wiki":
            resolver = self._knowledge.resolver
            base = self._knowledge.base_of[source] if isinstance(source, Note) else None
            rivals = [resolver.note(name, base) for name in resolver.rivals(link.target, base)]
            return bool(rivals) and all(map(self._is_private, rivals))
        if isinstance(source, Note) or link.kind != "link":
            return False
        # The site's own pages may also link by address, or by a path from the top of `docs_dir`.
        docs_dir = source.file.parents[source.uri.count("/")].as_posix()
        is_file = link.target.startswith("/") and docs_dir + link.target in self._knowledge.private_files
        return is_file or self._addresses.has_link(link.target, source)

    def _text(self, source: Source, link: Link, target: Target) -> str:
        """The text that replaces a link: its label if that is the author's own words, or else `STAND_IN`.

        In a vault, links are written as words of the sentence, so there the target's name may stay too.
        """
        knowledge = self._knowledge
        # Tools write the successor's title into the record that it replaces, and translators copy it.
        if isinstance(source, Note) and (source.language or target in knowledge.all_successors(source)):
            return STAND_IN
        if isinstance(target, Note) and _names_record(link.label, target):
            return STAND_IN
        is_name_shown = isinstance(target, Note) and knowledge.base_of[target].format.syntax.is_vault
        if link.kind != "wiki" or link.is_transclusion or link in source.body.embeds or not is_name_shown:
            return link.label or STAND_IN
        return link.label or link.target

    def _without_links(self, note: Note, texts: Mapping[Link, str]) -> Note:
        old, syntax = note.body, self._knowledge.base_of[note].format.syntax
        edits = {old.whole_span(link): text for link, text in texts.items() if link.line >= old.first_line}
        source = _with_texts(old, edits)
        key = ("public text", self._knowledge.base_of[note].name, note.path, source, old.first_line, syntax)
        new = self._cache.get(key, partial(parse_markdown, source, old.first_line, syntax))
        properties = tuple(
            (label, tuple(texts.get(part, part) if isinstance(part, Link) else part for part in value))
            for label, value in old.properties
        )
        in_properties = (link for link in old.links if link.line < old.first_line and link not in texts)
        new = replace(
            new, properties=properties, links=(*new.links, *in_properties), may_have_title=old.may_have_title
        )
        if old.title and new.title and note.title == old.title.text:
            note = replace(note, title=new.title.text)
        return replace(note, body=new)

    def _without_successors(self, note: Note, original: Note) -> Note:
        """The note without its private successors, and without its claims to replace private notes."""
        resolver, base = self._knowledge.resolver, self._knowledge.base_of[original]
        named = list(filter(None, (note.superseded_by, *note.other_successors)))
        successors = [name for name in named if not self._is_private(resolver.note(name, base))]
        claims = [
            link for link in note.supersedes if not self._is_private(resolver.target(link, original, base))
        ]
        if (successors, claims) == (named, list(note.supersedes)):
            return note
        is_left_without = bool(named and not successors)
        return replace(
            note,
            superseded_by=next(iter(successors), ""),
            other_successors=tuple(successors[1:]),
            has_private_successor=is_left_without,
            status=SUPERSEDED if is_left_without else note.status,
            supersedes=tuple(claims),
        )


def _names_record(label: str, note: Note) -> bool:
    """Whether a label is a record's title or file name, as tools write it in a link or a list of records."""
    names = (note.title, PurePosixPath(note.path).stem)
    is_record = note.type in ("decision", "translation")
    return is_record and _words(label.removesuffix(".md")) in filter(None, map(_words, names))


def _words(name: str) -> list[str]:
    """The words of a record's title or file name, without its number."""
    return re.findall(r"\w+", _NUMBER.sub("", name.casefold()))


def _with_texts(body: Body, texts: Mapping[Span, str]) -> str:
    """The source with plain text in place of each span."""
    positions, pieces, cursor = Positions(body.source, body.first_line), list[str](), 0
    for span in sorted(texts):
        start, end = positions.offsets(span)
        if start >= cursor:
            pieces += body.source[cursor:start], _MARKUP.sub(r"\\\g<0>", texts[span])
            cursor = end
    return "".join(pieces) + body.source[cursor:]


def _place(link: Link, body: Body) -> tuple[str, str, str, bool]:
    return link.kind, link.target, link.fragment, link in body.embeds
