"""Follows a renamed file in the checked pages, wherever `dead-reference` would otherwise report it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ..._model.base import Base
from ..._model.files import relative_path
from ..._model.notes import Note
from ..._read.references.places import exact_places, respelled
from ..._read.references.records import is_record
from ..._read.references.wording import Wording
from ..._read.references.written import find_references
from ..._read.site.checked_pages import parse_page
from ..._repo.problems import UnreadableError
from ..._repo.text import decode
from ..links import encoded
from ..plan import EditPlan
from ..source_file import Edit


def mend_page_paths(plan: EditPlan, base: Base, old: Path, new: Path) -> None:
    """Mends their paths, and their links to the file on the forge."""
    old_path, new_path = relative_path(old, base.top), relative_path(new, base.top)
    for page in base.notes:
        path = base.root / page.path
        # `check` names a page that can't be read.
        with suppress(OSError, UnreadableError):
            if old.stem in unquote(decode(path.read_bytes())):
                file = plan.read(path)
                parsed, _ = parse_page(file.text, page.id, page.path)
                plan.write(path, file.edited(_edits(parsed, base, old_path, new_path)))


def _edits(page: Note, base: Base, old_path: str, new_path: str) -> Iterator[Edit]:
    page_path, wording = base.files.from_top(page.path), Wording(page.body, base.file_address)
    for reference in find_references(page.body.source, base.file_address):
        places = (
            place for place in exact_places(reference, page_path) if place.path in base.files.repository_paths
        )
        if not ((place := next(places, None)) and place.path == old_path and wording.is_shown(reference)):
            continue
        if reference.is_link or (wording.is_claim(reference) and not is_record(page.path)):
            text = respelled(reference, place, page_path, new_path)
            span = wording.positions.between(reference.start, reference.end)
            yield span, encoded(text) if reference.is_link else text
