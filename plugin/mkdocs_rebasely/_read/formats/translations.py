"""Finds the files that repeat a record in another language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from .documents import Entry

# Codes that are also usual words or names of teams, such as `it` and `id`, count only after a dot.
_CODES = "ar|bg|ca|da|de|el|en|es|fa|fi|fr|he|hu|ja|jp|ko|nb|nl|pl|pt|ro|ru|sk|sv|th|tr|uk|vi|zh|cn"
_REGION = r"(?:[-_](?:[a-z]{2}|han[st]|\d{3}))?"
_IN_NAME = re.compile(rf"(?:\.|[-_](?=(?:{_CODES}){_REGION}$))([a-z]{{2}}{_REGION})$", re.IGNORECASE)
_IN_FOLDER = re.compile(rf"(?<![^/])((?:{_CODES}){_REGION})/", re.IGNORECASE)


def find_translations(entries: Iterable[Entry]) -> dict[Entry, Entry]:
    """Marks each translation as one, and returns its original.

    That is the file whose path names no language, or else the English one, or else the first.
    """
    versions: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
    for entry in entries:
        plain, language = split_language(entry.note.id)
        versions[plain].append((language, entry))
    return dict(pair for found in versions.values() if len(found) > 1 for pair in _marked(found))


def split_language(id_: str) -> tuple[str, str]:
    """An id without the language that it names, and that language."""
    mark = _IN_NAME.search(id_) or _IN_FOLDER.search(id_)
    return (id_[: mark.start()] + id_[mark.end() :], mark[1]) if mark else (id_, "")


def _marked(versions: list[tuple[str, Entry]]) -> Iterator[tuple[Entry, Entry]]:
    _, original = min(versions, key=lambda version: (bool(version[0]), version[0][:2].lower() != "en"))
    for language, entry in versions:
        if language and entry is not original:
            note = entry.note
            # A translator may not have copied the mark that keeps the original private.
            is_held_back = original.note.is_private and note.privacy == "unmarked"
            entry.note = replace(
                note,
                type="translation",
                number="",
                status="",
                language=language,
                translation_of="" if original.note.is_private else original.note.id,
                privacy="private" if is_held_back else note.privacy,
                details=(),
            )
            yield entry, original


def share_status(translation: Entry, original: Entry) -> None:
    """Gives a translation the status of its public original, since a translation often lags behind."""
    if not original.note.is_private:
        # The original names the successor for both.
        lines = {**translation.note.lines, "superseded-by": 1}
        translation.note = replace(translation.note, status=original.note.effective_status, lines=lines)
