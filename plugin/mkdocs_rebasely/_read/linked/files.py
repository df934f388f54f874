"""Opens the files that notes link to by line or show as images."""

import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress

from ..._model.base import Base
from ..._model.files import unreadable_image
from ..._model.findings import Finding, Severity
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._model.options import HiddenPages
from ..._model.resolver import FileTarget, Resolver
from ..._repo.text import MIB
from ..._repo.tree import Tree, WorkTree
from ..privacy.files import is_excluded

_MAX_COUNTED_BYTES = 16 * MIB
_MAX_IMAGE_BYTES = 25 * MIB


def line_counts(tree: Tree, base: Base) -> dict[str, int]:
    """The number of lines in each file that a note links to by line."""
    counts = {}
    for target in _targets(
        base,
        base.notes_with_index,
        lambda link: link.kind == "link" and bool(link.lines) and link.tooltip != "embed",
    ):
        with suppress(OSError):
            if len(content := tree.read(target.path, _MAX_COUNTED_BYTES)) < _MAX_COUNTED_BYTES:
                counts[target.path] = len(content.splitlines())
    return counts


def refused_images(tree: WorkTree, base: Base, hidden: HiddenPages | None) -> list[Finding]:
    """A finding for each image of a public note that is excluded, too large or can't be opened."""
    findings = []
    public = (note for note in base.notes_with_index if not note.is_private)
    for target in _targets(base, public, lambda link: link.kind == "image"):
        place = target.path, 1, posixpath.basename(target.path)
        try:
            if is_excluded(tree, target.path, hidden):
                message = "the image is not published: mkdocs.yml keeps it out of the site"
                hint = "Take it out of the note, or out of `exclude_docs` and `draft_docs`."
                findings.append(Finding("held-back", *place, message, hint))
            elif target.is_image and _size(tree, base, target.path) > _MAX_IMAGE_BYTES:
                message = (
                    f"the image is past the limit of {_MAX_IMAGE_BYTES // MIB} MiB, and is not published"
                )
                findings.append(Finding("limit", *place, message, "Make it smaller.", level=Severity.WARNING))
        except OSError as error:
            findings.append(unreadable_image(target.path, error))
    return findings


def read_image(image: FileTarget, report: Callable[[Finding], object]) -> bytes:
    """An image's content. One that has vanished since it was checked is reported, and empty."""
    try:
        return (image.base.top / image.base.files.from_top(image.path)).read_bytes()
    except OSError as error:
        report(unreadable_image(image.base.reported_path(image.path), error))
        return b""


def _size(tree: Tree, base: Base, path: str) -> int:
    """A file's size in bytes. Raises `OSError`, also if the file exists but can't be opened."""
    tree.read(path, 0)
    return (base.top / base.files.from_top(path)).stat().st_size


def _targets(base: Base, notes: Iterable[Note], is_wanted: Callable[[Link], bool]) -> set[FileTarget]:
    links = ((link, note) for note in notes for link in note.body.links if is_wanted(link))
    resolver = Resolver([base])
    targets = (resolver.target(link, note, base) for link, note in links)
    return {target for target in targets if isinstance(target, FileTarget)}
