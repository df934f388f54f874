"""The model as JSON values."""

from .._model.base import Base
from .._model.notes import Note


def note_record(note: Note, base: Base) -> dict[str, str | None]:
    return {
        "id": base.qualified(note.id),
        "type": note.type,
        "title": note.title,
        "owner": note.owner or None,
        "path": base.reported_path(note.path),
        "status": note.standing or None,
        "state": base.state(note),
    }
