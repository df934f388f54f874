"""Checks of where links lead, and of what nothing links to."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from .._model.base import Base
from .._model.embeds import Embeds
from .._model.excerpts import Refusal
from .._model.files import relative_path
from .._model.findings import Finding, Severity
from .._model.format import FormatHints
from .._model.knowledge import Knowledge, Source
from .._model.moves import Anchor, moved_hint
from .._model.nodes import Link
from .._model.notes import Note, SitePage
from .._model.resolver import FileTarget, linked_path, moved_target, site_page_file
from .._model.suggestions import Vocabulary


def targets(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    names = Vocabulary(knowledge.resolver.names(base))
    generated = base.notebook.generated if base.notebook else None
    for note in base.notes_with_index:
        for link, target in knowledge.targets(note).items():
            if isinstance(target, Note):
                yield from _heading(note, link, target, has_blocks=not base.format.has_exact_links)
            elif generated and generated.fullmatch(posixpath.basename(link.target)):
                continue
            elif link.kind == "wiki" and not target:
                yield _missing_note(note, link, base, knowledge, names)
            elif problem := _file_problem(link, target):
                hint = problem[1] if target else _new_place_hint(link, note, base) or problem[1]
                yield Finding("missing-file", note.path, link.line, link.target, problem[0], hint)


def site_page_targets(knowledge: Knowledge) -> Iterator[Finding]:
    """On the site's own pages brackets may mean something else, so a missing note is only info."""
    names = Vocabulary(knowledge.resolver.names(None))
    for page in knowledge.site_pages:
        for link, target in knowledge.targets(page).items():
            if isinstance(target, Note):
                yield from _heading(page, link, target)
            elif link.kind == "wiki" and link.target:
                yield _missing_note(page, link, None, knowledge, names)
            elif link in page.body.embeds and (problem := _file_problem(link, target)):
                yield Finding("missing-file", page.path, link.line, link.target, *problem)
        for link in page.body.links:
            if link not in page.body.embeds and _is_to_missing_source(link, page, knowledge):
                # MkDocs has its own setting for such links, which decides whether a build fails.
                place = page.path, link.line, link.target
                yield Finding("missing-file", *place, *_no_such_file(link, "page"), level=Severity.INFO)


def _is_to_missing_source(link: Link, page: SitePage, knowledge: Knowledge) -> bool:
    """Whether a link leads out of `docs_dir`, to a file that its repository does not have."""
    within_docs = posixpath.normpath(posixpath.join(posixpath.dirname(page.uri), link.target))
    # Any other may be the address of a page beside the site.
    is_to_file = posixpath.splitext(link.target)[1] not in ("", ".html")
    if link.kind == "wiki" or not (is_to_file and within_docs.startswith("../")):
        return False
    file = Path(os.path.normpath(page.file.parent / link.target))
    bases = [base for base in knowledge.with_checked if file.is_relative_to(base.top)]
    is_private = file.as_posix() in knowledge.private_files
    is_absent = any(relative_path(file, base.root) in base.absent for base in bases)
    return bool(bases) and not (is_private or is_absent) and not site_page_file(link, page, bases)


def refused_targets(sources: Iterable[Source], knowledge: Knowledge) -> Iterator[Finding]:
    """The embeds that show nothing though their files exist, and the links to symbols that do not."""
    embeds = Embeds(knowledge)
    for source in sources:
        if not (source.body.embeds or knowledge.excerpts):
            continue
        for link in knowledge.targets(source):
            found = embeds.of(source, link) if link in source.body.embeds else knowledge.excerpts.get(link)
            if isinstance(found, Refusal):
                place, hint = (source.path, link.line, link.written_target), found.hint
                if found.rule == "missing-symbol" and isinstance(source, Note):
                    hint = _new_place_hint(link, source, knowledge.base_of[source]) or hint
                yield Finding(found.rule, *place, found.message, hint, level=found.level)


def _new_place_hint(link: Link, note: Note, base: Base) -> str:
    """Where the file or the symbol of a link went, or may have gone. Empty if nothing shows that."""
    if moved := moved_target(link, note, base):
        return moved_hint(moved + (f"#{link.fragment}" if link.fragment and not link.lines else ""))
    return base.moves.candidates_hint(Anchor(note.path, linked_path(link, note, base), link.fragment))


def _missing_note(
    source: Source, link: Link, base: Base | None, knowledge: Knowledge, names: Vocabulary
) -> Finding:
    if rivals := knowledge.resolver.rivals(link.target, base):
        message = f"`[[{link.target}]]` is ambiguous: several notes have that name"
        hint = f"Say which, like {' or '.join(f'`[[{rival}]]`' for rival in rivals)}."
    else:
        message = f"`[[{link.target}]]` names no note"
        hint = names.hint(link.target, (base.format.hints if base else FormatHints()).correct_link)
    level = None if base else Severity.INFO
    return Finding("missing-note", source.path, link.line, link.target, message, hint, level=level)


def _heading(source: Source, link: Link, target: Note, *, has_blocks: bool = False) -> Iterator[Finding]:
    if not link.fragment or link.lines or link.fragment == "top" or target.is_damaged:
        return
    if not target.body.anchor(link.fragment):
        # A long note is compared with few enough headings to keep this linear.
        anchors = Vocabulary(islice(target.body.anchors, 200))
        hint = anchors.hint(link.fragment, "Correct the part after `#`, or remove it.")
        is_block = has_blocks and link.fragment.startswith("^")
        message = f"`{target.id}` has no {'block' if is_block else 'heading'} `{link.fragment}`"
        place, level = (source.path, link.line, link.written_target), Severity.INFO if is_block else None
        yield Finding("missing-heading", *place, message, hint, level=level)


def _no_such_file(link: Link, source: str) -> tuple[str, str]:
    hint = f"Correct the path, which starts at the {source}'s folder. Files that git ignores don't count."
    return f"`{link.target}` is not a file or folder of the repository", hint


def _file_problem(link: Link, target: FileTarget | None) -> tuple[str, str] | None:
    if target is None:
        return _no_such_file(link, "note")
    if link.kind == "image" and not target.is_image:
        hint = "Link to it instead: leave out the `!`."
        return f"`{posixpath.basename(link.target)}` is not an image", hint
    length = target.base.line_counts.get(target.path)
    if link.lines and length is not None and link.lines[1] > length:
        message = f"`#{link.fragment}` lies past the end of {target.path}, whose last line is {length}"
        return message, "Point the link at where that code is now."
    return None


def links_to_superseded(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    for note in base.notes:
        for link, target in knowledge.linked_notes(note):
            if target.is_superseded and not _are_in_one_chain(note, target, knowledge):
                hint = "Check the text."
                if end := knowledge.chain_ends.get(target):
                    home = knowledge.base_of[end]
                    name = end.id if home is base else home.qualified(end.id)
                    hint = f"Link to `{name}` unless the history is what you mean."
                yield note.finding("links-to-superseded", link.line, f"`{target.id}` is superseded", hint)


def _are_in_one_chain(note: Note, target: Note, knowledge: Knowledge) -> bool:
    ends, note, target = knowledge.chain_ends, knowledge.original(note), knowledge.original(target)
    return note in (target, knowledge.successors.get(target)) or ends.get(note, note) is ends.get(target)


def reachability(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    # An index that lists every note doesn't save one from being an orphan.
    index = base.index if base.format.has_fixed_layout else None
    # The links of a note that could not be read are unknown.
    if any(note.is_damaged and not note.body.source for note in base.notes_with_index):
        return
    for note in base.notes:
        sources = [backlink.source for backlink in knowledge.backlinks(note)]
        if index and index not in sources:
            yield note.finding("unindexed", 1, "index.md does not link to it", f"Add `[[{note.id}]]` there.")
        in_chain = note in knowledge.successors or note in knowledge.predecessors
        if all(source is index for source in sources) and not in_chain:
            hint = base.format.hints.add_link.format(id=note.id)
            yield note.finding("orphan", 1, "no other note links to it", hint)
