"""Keeps a command from marking a note fresh, which any edit of it does."""

from .._model.base import Base
from .._model.notes import Note


def why_not_to_edit(note: Note, base: Base) -> str:
    """What to do first about a note whose staleness an edit would hide, or nothing if it may be edited."""
    match base.state(note):
        case "unknown" if base.lacks_a_symbol(note):
            return "Whether it is stale is unknown: first mend the symbol in `describes` that can't be found."
        case "unknown" if base.history.exists:
            return "Whether it is stale is unknown: fetch the whole history first."
        case "stale":
            return f"Its code has changed, so review it first: `{base.review_command(note)}`."
    return ""
