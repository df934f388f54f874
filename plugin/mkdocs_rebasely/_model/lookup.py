"""Finds what a user or an agent means by a name, or says what they may have meant."""

from collections.abc import Collection

from .findings import UsageError
from .knowledge import Knowledge
from .notes import Note
from .suggestions import Vocabulary

_MAX_NAME_LENGTH = 200
_MAX_RIVALS = 10


def find_note(name: str, knowledge: Knowledge, advice: str) -> Note:
    """The note with an id or a path, or that a `[[link]]` names. Raises `UsageError`.

    It is found among those already read: the name never reaches the file system.
    """
    bare = name.strip().removeprefix("[[").removesuffix("]]").partition("#")[0]
    if note := knowledge.find(name) or knowledge.find(bare):
        return note
    raise unknown_name_error(bare, "note", list(knowledge.resolver.names(None)), advice)


def unknown_name_error(name: str, kind: str, names: Collection[str], advice: str) -> UsageError:
    shown = name[:_MAX_NAME_LENGTH]
    if rivals := [f"`{full}`" for full in dict.fromkeys(names) if full.partition("/")[1:] == ("/", name)]:
        choices = " or ".join(rivals[:_MAX_RIVALS])
        return UsageError(f"`{shown}` names no single {kind}. Name its base too: {choices}.")
    return UsageError(f"`{shown}` names no {kind}. {Vocabulary(names).hint(name, advice)}")
